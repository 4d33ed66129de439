#include "scenegraph/io/image_files.h"

#include "scenegraph/model/asset_uses.h"
#include "scenegraph/schema/error.h"

namespace raystage {
namespace fs = std::filesystem;
namespace {

fs::path realPathOf(const fs::path& file) {
    std::error_code unknown;
    return fs::weakly_canonical(fs::absolute(file), unknown);
}

} // namespace

void ImageFiles::add(const fs::path& image) {
    files_.insert(realPathOf(image));
}

void ImageFiles::addThoseOf(const Scene& scene) {
    std::set<std::string> names;
    for (const ImageUse& use : imageUsesIn(scene))
        if (!use.image().isEmbedded() && names.insert(use.image().name()).second)
            add(use.image().name());
}

ImageFiles ImageFiles::of(const Scene& scene) {
    ImageFiles images;
    images.addThoseOf(scene);
    return images;
}

void ImageFiles::refuseToReplace(const fs::path& file) const {
    if (std::error_code unknown; files_.contains(realPathOf(file)) && fs::exists(file, unknown))
        throw Error("{}: the scene uses this image, so it is not replaced", file.string());
}

} // namespace raystage
