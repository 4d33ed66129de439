#pragma once

#include "render/image/export.h"
#include "render/image/load_module.h"
#include "render/image/texels.h"

namespace raystage {

/// Makes a file's bytes from a picture's rows, which come from the top.
class Encoder {
public:
    virtual ~Encoder() = default;

    /// Each pixel has four values, and then those of the passes if the format holds them.
    virtual void addRows(int first, int count, const void* values) = 0;
    virtual std::vector<unsigned char> finish() = 0;
};

/// All that uses OpenImageIO. That library and those it needs take most of a start, so they load on first use.
/// Failures say the cause, and leave naming the file to the caller.
struct Codecs {
    /// At full size, without mip levels.
    std::uint64_t (*bytesInMemory)(const ImageSource& source);
    /// It is read in strips, each of which goes through `shrink`, so one that is to be halved is never held at full
    /// size.
    using Shrink = std::function<Texels(Texels strip)>;
    Texels (*decode)(const ImageSource& source, Reading reading, const Shrink& shrink);
    /// It takes only the picture's shape, and keeps no hold on it.
    std::unique_ptr<Encoder> (*startEncoding)(const Picture& picture, const PictureFormat& format, int bytesPerValue);
};

inline const Codecs& codecs() {
    static const Codecs loaded = loadModule<Codecs>("image-codecs", "raystage_image_codecs");
    return loaded;
}

} // namespace raystage

extern "C" [[gnu::visibility("default")]] const raystage::Codecs* raystage_image_codecs();
