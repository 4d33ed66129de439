#pragma once

#include "render/image/picture.h"
#include "render/image/view_transform.h"

#include <span>
#include <stop_token>

namespace raystage {

struct PictureFormat {
    std::string_view name;
    std::vector<std::string_view> extensions; ///< with their dots; the first is the usual one
    bool isLinear;                            ///< holds the light itself, so the look does not apply
    bool hasAlpha;
    bool hasSixteenBits;
    bool hasPasses;
    int largestSide;
};

std::span<const PictureFormat> pictureFormats();

/// The format that the file's extension names. Throws if there is none.
const PictureFormat& pictureFormatOf(const std::filesystem::path& file);

/// Throws if a picture of this size could not be written there, so that a render can fail before it starts.
void checkExportable(const std::filesystem::path& file, int width, int height);

struct ExportOptions {
    Look look;
    BitDepth bitDepth = BitDepth::Eight;
};

/// Afterwards the file holds the whole picture, or else what it held before. A stop throws Cancelled.
void exportPicture(const Picture& picture, const std::filesystem::path& file, const ExportOptions& options,
                   const std::stop_token& stop = {});

} // namespace raystage
