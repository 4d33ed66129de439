#pragma once

#include "render/image/picture.h"

#include <filesystem>
#include <string>

namespace raystage {

/// An image file's values as they are stored, from 0 to 1 if they are integers. A missing alpha is 1.
struct StoredImage : Picture {
    int channels = 0;
    std::string type; ///< such as "uint8" or "float"
};

StoredImage readImage(const std::filesystem::path& file);

/// Stores the first `channels` of each pixel unchanged, as `type`.
std::filesystem::path writeImage(const std::filesystem::path& file, const Picture& values, int channels = 4,
                                 const std::string& type = "uint8");

} // namespace raystage
