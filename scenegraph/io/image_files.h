#pragma once

#include "scenegraph/io/relink.h"

namespace raystage {

/// The image files that a scene links to, and must therefore outlive its pictures. Models often have a texture of their
/// own name, which is also the obvious name for a picture of them.
class ImageFiles {
public:
    void add(const std::filesystem::path& image);
    void addThoseOf(const Scene& scene);
    static ImageFiles of(const Scene& scene);

    /// With links resolved.
    const FileSet& all() const { return files_; }
    /// Throws if writing this file would replace one of them.
    void refuseToReplace(const std::filesystem::path& file) const;

private:
    FileSet files_;
};

} // namespace raystage
