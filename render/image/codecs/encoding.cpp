#include "render/image/codecs/encoding.h"

#include "render/image/codecs/library.h"
#include "scenegraph/schema/error.h"

#include <OpenImageIO/filesystem.h>

#include <algorithm>

namespace raystage {
namespace {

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

} // namespace

std::vector<unsigned char> encodePicture(const Picture& picture, const std::vector<glm::vec4>& colors,
                                         const PictureFormat& format, BitDepth bitDepth) {
    OIIO::ImageSpec spec = specFor(picture, format, bitDepth);
    const bool hasPasses = format.hasPasses && !picture.passes.empty();
    const std::vector<float> all = hasPasses ? withPasses(spec, picture, colors) : std::vector<float>();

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

} // namespace raystage
