#pragma once

#include "scenegraph/staging/framing.h"

namespace raystage {

/// Whole pixels: from `start` up to, but without, `end`.
struct Region {
    glm::ivec2 start, end;

    /// The pixels between two opposite corners, given as shares of a picture's size. There is at least one.
    static Region between(glm::dvec2 corner, glm::dvec2 opposite, glm::ivec2 size) {
        const auto pixelAt = [&](glm::dvec2 share) { return glm::ivec2(round(share * glm::dvec2(size))); };
        const glm::ivec2 start = clamp(pixelAt(min(corner, opposite)), glm::ivec2(0), size - 1);
        return {start, clamp(pixelAt(max(corner, opposite)), start + 1, size)};
    }

    glm::ivec2 size() const { return end - start; }
    bool operator==(const Region&) const = default;
};

/// A picture to be made of a scene.
struct Shot {
    View view;
    int width = 1, height = 1;
    Mode mode = Mode::Path;
    Region region{{0, 0}, {width, height}}; ///< what it is cropped to

    bool operator==(const Shot&) const = default;
};

} // namespace raystage
