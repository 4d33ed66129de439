#include "render/image/export.h"

#include "render/image/display.h"
#include "render/image/library.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <OpenImageIO/filesystem.h>
#include <fmt/ranges.h>
#include <glm/common.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace raystage {
namespace {

/// What a file of this format stores for a pixel. With no alpha, a display format shows the picture over white.
glm::vec4 storedValue(glm::vec4 pixel, const PictureFormat& format, float gain) {
    if (format.isLinear)
        return pixel;
    const glm::vec4 shown = toDisplay(pixel, gain);
    return format.hasAlpha ? shown : mix(glm::vec4(1), shown, shown.a);
}

OIIO::ImageSpec specFor(const Picture& picture, const PictureFormat& format, BitDepth bitDepth) {
    const bool isOpaque = std::ranges::all_of(picture.pixels, [](glm::vec4 pixel) { return pixel.a == 1; });
    const bool withAlpha = format.hasAlpha && (format.isLinear || !isOpaque);
    const bool isDeep = format.hasSixteenBits && bitDepth == BitDepth::Sixteen;
    OIIO::ImageSpec spec(picture.width, picture.height, withAlpha ? 4 : 3,
                         format.isLinear ? OIIO::TypeFloat : (isDeep ? OIIO::TypeUInt16 : OIIO::TypeUInt8));
    spec["Software"] = "Raystage";
    spec["oiio:ColorSpace"] = format.isLinear ? "lin_rec709_scene" : "srgb_rec709_scene";
    spec["oiio:UnassociatedAlpha"] = int(!format.isLinear);
    if (format.name == "JPEG") {
        spec["compression"] = "jpeg:95";
        spec["jpeg:subsampling"] = "4:4:4";
    } else if (format.name == "WebP") {
        spec["compression"] = "webp:95";
    }
    return spec;
}

std::vector<unsigned char> encode(const Picture& picture, const PictureFormat& format, const ExportOptions& options) {
    const auto gain = float(std::exp2(options.exposure));
    std::vector<glm::vec4> values(picture.pixels.size());
    tbb::parallel_for(std::size_t(0), values.size(),
                      [&](std::size_t at) { values[at] = storedValue(picture.pixels[at], format, gain); });

    prepareImageLibrary();
    const std::string name = "picture" + std::string(format.extensions.front());
    std::vector<unsigned char> bytes;
    OIIO::Filesystem::IOVecOutput memory(bytes);
    const auto output = OIIO::ImageOutput::create(name, &memory);
    if (!output)
        throw Error("{}", firstLineOf(OIIO::geterror()));
    if (!output->open(name, specFor(picture, format, options.bitDepth)) ||
        !output->write_image(OIIO::TypeFloat, values.data(), sizeof values[0]) || !output->close())
        throw Error("{}", firstLineOf(output->geterror()));
    return bytes;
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
        {.name = "OpenEXR", .extensions = {".exr"}, .isLinear = true, .hasAlpha = true, .largestSide = anySize},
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
    const std::vector<unsigned char> bytes = concerning(file, [&] { return encode(picture, format, options); });
    writeAtomically(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

} // namespace raystage
