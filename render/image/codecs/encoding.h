#pragma once

#include "render/image/export.h"

namespace raystage {

std::vector<unsigned char> encodePicture(const Picture& picture, const std::vector<glm::vec4>& colors,
                                         const PictureFormat& format, BitDepth bitDepth);

} // namespace raystage
