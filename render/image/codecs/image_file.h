#pragma once

#include "render/image/codecs.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

namespace raystage {

/// An image whose header has been read. See `Codecs`.
class ImageFile {
public:
    explicit ImageFile(const ImageSource& source);

    std::uint64_t bytesInMemory() const;
    Texels decode(Reading reading, const Codecs::Shrink& shrink);

private:
    template <class T>
    Texels decodeAs(Reading reading, const Codecs::Shrink& shrink);
    template <class T>
    std::vector<T> readRows(int first, int count);

    OIIO::Filesystem::IOMemReader memory_;
    OIIO::ImageInput::unique_ptr input_;
};

} // namespace raystage
