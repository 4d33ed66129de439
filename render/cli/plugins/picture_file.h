#pragma once

#include "render/image/export.h"

namespace raystage {

struct PictureFile {
    Picture picture;
    ExportOptions format; ///< writes it as it was; what was linear gets the look that a render has by default
};

PictureFile readPictureFile(const std::filesystem::path& file);

} // namespace raystage
