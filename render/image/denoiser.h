#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <stop_token>
#include <vector>

// Open Image Denoise. After a stop, each throws Cancelled at once.
namespace raystage {

/// The albedos and normals show it which detail is not noise. What lies far from any light is left black.
std::vector<glm::vec3> cleanLight(glm::ivec2 size, std::vector<glm::vec3> light, std::vector<glm::vec3> albedos,
                                  std::vector<glm::vec3> normals, const std::stop_token& stop);

/// Noise in the albedos would be taken for texture. This cleans those of the pixels that are marked as having some.
std::vector<glm::vec3> cleanAlbedos(glm::ivec2 size, std::vector<glm::vec3> albedos, std::vector<char> areNoisy,
                                    const std::stop_token& stop);

/// For shares from 0 to 1, which `wholes` bounds pixel by pixel.
std::vector<float> cleanShares(glm::ivec2 size, std::vector<float> shares, std::vector<float> wholes,
                               const std::stop_token& stop);

} // namespace raystage
