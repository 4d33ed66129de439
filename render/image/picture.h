#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <map>
#include <string>
#include <vector>

namespace raystage {

/// Further channels that an EXR file can hold.
struct Pass {
    std::string name;
    std::string channels; ///< one letter each
    std::vector<float> values;
};

/// Scene-linear Rec.709 with associated alpha. The top row comes first.
struct Picture {
    int width = 0, height = 0;
    std::vector<glm::vec4> pixels;
    /// What lies behind the pixels, or nothing. It is kept apart so that no view transform turns its white to grey.
    std::vector<glm::vec3> backdrop;
    std::vector<Pass> passes;
    std::map<std::string, std::string> passNotes; ///< header entries that explain the passes

    glm::vec4 overBackdrop(std::size_t pixel) const {
        const glm::vec4 front = pixels[pixel];
        return backdrop.empty() ? front : glm::vec4(glm::vec3(front) + backdrop[pixel] * (1 - front.a), 1);
    }
};

} // namespace raystage
