#pragma once

#include "render/engine/pieces/coverage.h"
#include "scenegraph/io/image_files.h"

namespace raystage {

/// The pieces of one picture. Each function throws an Error that names the file and the cause.
class Merge {
public:
    /// Reads only their labels, and checks that they make the whole picture. There must be at least one.
    explicit Merge(std::span<const std::filesystem::path> files);

    /// An empty scene with the settings that the pieces were rendered with.
    Scene scene() const;
    const ImageFiles& images() const { return images_; }

    /// Joins the films and develops them as one, denoised if these settings ask for it.
    RenderResult run(const Entity& finishing, const std::function<void(const Progress&)>& progress) const;

private:
    const Entity& settings() const { return pieces_.front().label.settings; }

    std::vector<LabelledFile> pieces_;
    ImageFiles images_;
};

} // namespace raystage
