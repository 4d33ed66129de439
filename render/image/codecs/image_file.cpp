#include "render/image/codecs/image_file.h"

#include "render/image/codecs/first_line.h"
#include "render/image/codecs/png_chunks.h"
#include "scenegraph/schema/error.h"
#include "scenegraph/schema/srgb.h"

#include <numeric>

namespace raystage {
namespace {

constexpr int largestSide = 65536;

void makeLinear(std::vector<std::uint8_t>&, bool) {}

void makeLinear(std::vector<std::uint16_t>& values, bool isSrgb) {
    if (!isSrgb)
        return;
    static constexpr int white = 65535;
    static const auto linear = [] {
        std::vector<std::uint16_t> levels(white + 1);
        for (int level = 0; level <= white; ++level)
            levels[level] = std::lround(white * decodeSrgb(double(level) / white));
        return levels;
    }();
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = at % 4 == 3 ? values[at] : linear[values[at]];
}

void makeLinear(std::vector<float>& values, bool) {
    // Real HDR images hold slightly negative texels, and suns that overflowed a half float.
    constexpr float largestHalf = 65504;
    for (float& value : values)
        value = value > 0 ? (std::isinf(value) ? largestHalf : value) : 0;
}

} // namespace

ImageFile::ImageFile(const ImageSource& source)
    : memory_(source.bytes() ? source.bytes()->data() : nullptr, source.bytes() ? source.bytes()->size() : 0) {
    using OIIO::Filesystem::IOFile;
    if (source.bytes() ? isCutOffPng(memory_) : isCutOffPng(IOFile(source.name(), IOFile::Read)))
        throw Error("the image is damaged or cut off: the file ends before its last pixel");
    OIIO::ImageSpec hints;
    hints["oiio:UnassociatedAlpha"] = 1;
    OIIO::Filesystem::IOProxy* proxy = source.bytes() ? &memory_ : nullptr;
    if (proxy) // some readers look for it only among the hints
        hints.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&proxy));
    input_ = OIIO::ImageInput::open(source.name(), &hints, proxy);
    if (!input_)
        throw Error("this is not an image that can be read: {}", firstLineOf(OIIO::geterror()));
    const OIIO::ImageSpec& spec = input_->spec();
    if (spec.image_pixels() == 0 || spec.depth != 1 || spec.deep)
        throw Error("this is not a flat image");
    if (std::max(spec.width, spec.height) > largestSide)
        throw Error("it is {} x {} pixels, and the limit is {} on a side", spec.width, spec.height, largestSide);
}

std::uint64_t ImageFile::bytesInMemory() const {
    const OIIO::ImageSpec& spec = input_->spec();
    return 4 * spec.image_pixels() * (spec.format == OIIO::TypeUInt8 ? 1 : (spec.format == OIIO::TypeUInt16 ? 2 : 4));
}

template <class T>
std::vector<T> ImageFile::readRows(int first, int count) {
    const OIIO::ImageSpec& spec = input_->spec();
    const int channels = std::min(spec.nchannels, 4), top = spec.y + first;
    const OIIO::TypeDesc type = OIIO::BaseTypeFromC<T>::value;
    constexpr T opaque = std::is_integral_v<T> ? std::numeric_limits<T>::max() : 1;
    std::vector<T> values(std::size_t(4) * spec.width * count, opaque);
    const bool isRead =
        spec.tile_width > 0
            ? input_->read_tiles(0, 0, spec.x, spec.x + spec.width, top, top + count, spec.z, spec.z + 1, 0, channels,
                                 type, values.data(), 4 * sizeof(T))
            : input_->read_scanlines(0, 0, top, top + count, spec.z, 0, channels, type, values.data(), 4 * sizeof(T));
    // libjpeg only warns of a file that is cut off, as it does of harmless flaws, and fills the rest with grey.
    if (const std::string complaint = input_->geterror();
        !isRead || complaint.find("remature end") != std::string::npos)
        throw Error("the image is damaged or cut off: {}", firstLineOf(complaint));
    if (channels <= 2) { // grey, and perhaps alpha
        for (std::size_t at = 0; at < values.size(); at += 4) {
            values[at + 3] = values[at + 1];
            values[at + 1] = values[at + 2] = values[at];
        }
    }
    return values;
}

template <class T>
Texels ImageFile::decodeAs(Reading reading, const Codecs::Shrink& shrink) {
    const OIIO::ImageSpec& spec = input_->spec();
    // OpenEXR's tallest blocks have 256 rows, and each strip that cuts one would decode all of it.
    const int fewestRows = std::string_view(input_->format_name()) == "openexr" ? 256 : 64;
    const int stripHeight = std::lcm(std::max(1 << reading.halvings, fewestRows), std::max(spec.tile_height, 1));
    Texels whole{0, 0, std::vector<T>()};
    auto& all = std::get<std::vector<T>>(whole.values);
    all.reserve(std::size_t(4) * std::max(spec.width >> reading.halvings, 1) * ((spec.height >> reading.halvings) + 1));
    for (int first = 0; first < spec.height; first += stripHeight) {
        const int count = std::min(stripHeight, spec.height - first);
        Texels strip{spec.width, count, readRows<T>(first, count)};
        makeLinear(std::get<std::vector<T>>(strip.values), reading.isSrgb);
        strip = shrink(std::move(strip));
        const auto& values = std::get<std::vector<T>>(strip.values);
        all.insert(all.end(), values.begin(), values.end());
        whole.width = strip.width;
        whole.height += strip.height;
    }
    return whole;
}

Texels ImageFile::decode(Reading reading, const Codecs::Shrink& shrink) {
    const OIIO::TypeDesc format = input_->spec().format;
    if (format == OIIO::TypeUInt8)
        return decodeAs<std::uint8_t>(reading, shrink);
    return format == OIIO::TypeUInt16 ? decodeAs<std::uint16_t>(reading, shrink) : decodeAs<float>(reading, shrink);
}

} // namespace raystage
