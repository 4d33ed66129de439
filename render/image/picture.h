#pragma once

#include <glm/vec4.hpp>

#include <vector>

namespace raystage {

/// Scene-linear Rec.709 with associated alpha. The top row comes first.
struct Picture {
    int width = 0, height = 0;
    std::vector<glm::vec4> pixels;
};

} // namespace raystage
