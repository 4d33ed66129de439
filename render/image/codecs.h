#pragma once

#include "render/image/export.h"
#include "render/image/load_module.h"
#include "render/image/texels.h"

namespace raystage {

/// All that uses OpenImageIO. That library and those it needs take most of a start, so they load on first use.
/// Failures say the cause, and leave naming the file to the caller.
struct Codecs {
    /// At full size, without mip levels.
    std::uint64_t (*bytesInMemory)(const ImageSource& source);
    /// It is read in strips, each of which goes through `shrink`, so one that is to be halved is never held at full
    /// size.
    using Shrink = std::function<Texels(Texels strip)>;
    Texels (*decode)(const ImageSource& source, Reading reading, const Shrink& shrink);
    /// `colors` are stored in place of the picture's pixels.
    std::vector<unsigned char> (*encode)(const Picture& picture, const std::vector<glm::vec4>& colors,
                                         const PictureFormat& format, BitDepth bitDepth);
};

inline const Codecs& codecs() {
    static const Codecs loaded = loadModule<Codecs>("image-codecs", "raystage_image_codecs");
    return loaded;
}

} // namespace raystage

extern "C" [[gnu::visibility("default")]] const raystage::Codecs* raystage_image_codecs();
