#pragma once

#include "render/image/texels.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

namespace raystage {

/// An image whose header has been read. Failures say the cause, and leave naming the file to the caller.
class ImageFile {
public:
    explicit ImageFile(const ImageSource& source);

    /// At full size, without mip levels.
    std::uint64_t bytesInMemory() const;

    /// It is read in strips, so one that is to be halved is never held at full size.
    Texels decode(bool isSrgb, int halvings);

private:
    template <class T>
    Texels decodeAs(bool isSrgb, int halvings);
    template <class T>
    std::vector<T> readRows(int first, int count);

    OIIO::Filesystem::IOMemReader memory_;
    OIIO::ImageInput::unique_ptr input_;
};

} // namespace raystage
