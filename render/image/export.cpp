#include "render/image/export.h"

#include "render/image/codecs.h"
#include "render/image/display.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace raystage {
namespace {

/// What a file of this format stores. With no alpha, a display format shows the picture over white.
std::vector<glm::vec4> storedValues(const Picture& picture, const PictureFormat& format, const Look& look) {
    if (!format.isLinear && !format.hasAlpha && picture.backdrop.empty())
        return toDisplay(
            {picture.width, picture.height, picture.pixels, std::vector(picture.pixels.size(), glm::vec3(1))}, look);
    if (!format.isLinear)
        return toDisplay(picture, look);
    std::vector<glm::vec4> values(picture.pixels.size());
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = picture.overBackdrop(at);
    return values;
}

const PictureFormat& formatFitting(const std::filesystem::path& file, int width, int height) {
    const PictureFormat& format = pictureFormatOf(file);
    if (std::max(width, height) > format.largestSide)
        throw Error("{}: a {} picture can be at most {} pixels wide and high", file.string(), format.name,
                    format.largestSide);
    return format;
}

} // namespace

std::span<const PictureFormat> pictureFormats() {
    constexpr int anySize = std::numeric_limits<int>::max();
    static const PictureFormat formats[] = {
        {.name = "PNG", .extensions = {".png"}, .hasAlpha = true, .hasSixteenBits = true, .largestSide = anySize},
        {.name = "JPEG", .extensions = {".jpg", ".jpeg"}, .largestSide = 65500},
        {.name = "TIFF",
         .extensions = {".tif", ".tiff"},
         .hasAlpha = true,
         .hasSixteenBits = true,
         .largestSide = anySize},
        {.name = "WebP", .extensions = {".webp"}, .hasAlpha = true, .largestSide = 16383},
        {.name = "OpenEXR",
         .extensions = {".exr"},
         .isLinear = true,
         .hasAlpha = true,
         .hasPasses = true,
         .largestSide = anySize},
        {.name = "Radiance HDR", .extensions = {".hdr"}, .isLinear = true, .largestSide = 32767},
    };
    return formats;
}

const PictureFormat& pictureFormatOf(const std::filesystem::path& file) {
    std::vector<std::string_view> known;
    for (const PictureFormat& format : pictureFormats()) {
        if (std::ranges::count(format.extensions, extensionOf(file)) != 0)
            return format;
        known.push_back(format.extensions.front());
    }
    throw Error("{}: a picture's name must end in one of {}", file.string(), fmt::join(known, ", "));
}

void checkExportable(const std::filesystem::path& file, int width, int height) {
    formatFitting(file, width, height);
    checkWritable(file);
}

void exportPicture(const Picture& picture, const std::filesystem::path& file, const ExportOptions& options) {
    const PictureFormat& format = formatFitting(file, picture.width, picture.height);
    const std::vector<unsigned char> bytes = concerning(file, [&] {
        return codecs().encode(picture, storedValues(picture, format, options.look), format, options.bitDepth);
    });
    writeAtomically(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

} // namespace raystage
