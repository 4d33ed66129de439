#pragma once

#include <glm/vec3.hpp>

#include <memory>
#include <span>
#include <stop_token>

namespace raystage {

/// Open Image Denoise. Each call replaces the values, and throws Cancelled after a stop.
class Denoiser {
public:
    Denoiser(int width, int height, std::stop_token stop);
    ~Denoiser();
    Denoiser(const Denoiser&) = delete;
    Denoiser& operator=(const Denoiser&) = delete;

    /// The albedos and normals show it which detail is not noise.
    void cleanLight(std::span<glm::vec3> light, std::span<const glm::vec3> albedos, std::span<const glm::vec3> normals);

    /// For shares from 0 to 1, which `wholes` bounds pixel by pixel.
    void cleanShares(std::span<float> shares, std::span<const float> wholes);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace raystage
