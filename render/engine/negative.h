#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <vector>

namespace raystage {

/// What decides the layers of a film, and how they are developed.
struct FilmKind {
    bool showsEnvironment = false, hasSoftShadows = false, hasGround = false, groundMirrors = false;
    bool hasGuides = false, keepsPasses = false;

    bool operator==(const FilmKind&) const = default;
};

/// A copy of a film's sums, which can be added to another film and developed there.
struct Negative {
    glm::ivec2 size{0};
    FilmKind kind;
    std::vector<int> samples;
    std::vector<glm::vec4> sums; ///< all the layers of each pixel together
};

} // namespace raystage
