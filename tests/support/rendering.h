#pragma once

#include "render/engine/final_render.h"
#include "tests/support/scenes.h"

namespace raystage {

/// What the tracer itself gives after these assignments: every sample taken, and nothing denoised.
inline Picture pictureOf(const Scene& scene, const std::vector<std::string>& changes = {}) {
    return renderScene(with(with(scene, {"render.denoise=false", "render.noise_threshold=0"}), changes)).picture;
}

/// The mean of its green.
inline double brightnessOf(const Scene& scene, const std::vector<std::string>& changes = {}) {
    return meanOf(pictureOf(scene, changes)).g;
}

/// For the rows of a test: assignments with spaces between them.
inline std::vector<std::string> wordsOf(const QString& text) {
    std::vector<std::string> words;
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts))
        words.push_back(word.toStdString());
    return words;
}

} // namespace raystage
