#pragma once

#include "render/image/codecs.h"

namespace raystage {

std::unique_ptr<Encoder> startEncoding(const Picture& picture, const PictureFormat& format, int bytesPerValue);

} // namespace raystage
