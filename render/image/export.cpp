#include "render/image/export.h"

#include "render/image/display.h"
#include "render/image/library.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <OpenImageIO/filesystem.h>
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

/// Gives the passes their channels, and returns all of each pixel's values together.
std::vector<float> withPasses(OIIO::ImageSpec& spec, const Picture& picture, const std::vector<glm::vec4>& colors) {
    for (const Pass& pass : picture.passes)
        for (const char channel : pass.channels)
            spec.channelnames.push_back(pass.name + "." + channel);
    spec.nchannels = int(spec.channelnames.size());
    for (const auto& [key, note] : picture.passNotes)
        spec[key] = note;
    std::vector<float> values;
    values.reserve(colors.size() * spec.nchannels);
    for (std::size_t at = 0; at < colors.size(); ++at) {
        std::copy_n(&colors[at].x, 4, std::back_inserter(values));
        for (const Pass& pass : picture.passes)
            std::copy_n(&pass.values[at * pass.channels.size()], pass.channels.size(), std::back_inserter(values));
    }
    return values;
}

OIIO::ImageSpec specFor(const Picture& picture, const PictureFormat& format, BitDepth bitDepth) {
    const bool isOpaque =
        !picture.backdrop.empty() || std::ranges::all_of(picture.pixels, [](glm::vec4 pixel) { return pixel.a == 1; });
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
    OIIO::ImageSpec spec = specFor(picture, format, options.bitDepth);
    const std::vector<glm::vec4> colors = storedValues(picture, format, options.look);
    const bool hasPasses = format.hasPasses && !picture.passes.empty();
    const std::vector<float> all = hasPasses ? withPasses(spec, picture, colors) : std::vector<float>();

    prepareImageLibrary();
    const std::string name = "picture" + std::string(format.extensions.front());
    std::vector<unsigned char> bytes;
    OIIO::Filesystem::IOVecOutput memory(bytes);
    const auto output = OIIO::ImageOutput::create(name, &memory);
    if (!output)
        throw Error("{}", firstLineOf(OIIO::geterror()));
    if (!output->open(name, spec) ||
        !output->write_image(OIIO::TypeFloat, hasPasses ? all.data() : &colors.front().x,
                             sizeof(float) * (hasPasses ? spec.nchannels : 4)) ||
        !output->close())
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
    const std::vector<unsigned char> bytes = concerning(file, [&] { return encode(picture, format, options); });
    writeAtomically(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

} // namespace raystage
