#include "plugins/host/pixels.h"

#include "scenegraph/schema/error.h"

#include <QtEndian>
#include <libdeflate.h>

#include <algorithm>

namespace raystage {
namespace {

std::function<Pixels(const ImageSource&)>& decoder() {
    static std::function<Pixels(const ImageSource&)> decode;
    return decode;
}

std::string bigEndian(std::uint32_t number) {
    std::string bytes(sizeof number, '\0');
    qToBigEndian(number, bytes.data());
    return bytes;
}

std::string pngChunk(const std::string& type, const std::string& content) {
    const std::string body = type + content;
    return bigEndian(content.size()) + body + bigEndian(libdeflate_crc32(0, body.data(), body.size()));
}

std::string deflated(const std::string& bytes) {
    constexpr int quickLevel = 3;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(quickLevel), libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

} // namespace

Pixels toPixels(int width, int height, const DecodedValues& values) {
    Pixels pixels{width, height, std::vector<glm::u8vec4>(std::size_t(width) * height)};
    std::visit(
        [&]<class Number>(const std::vector<Number>& numbers) {
            pixels.isLinear = std::is_floating_point_v<Number>;
            const float white = pixels.isLinear ? 1 : std::numeric_limits<Number>::max();
            for (std::size_t index = 0; index < numbers.size(); ++index)
                pixels.values[index / 4][int(index % 4)] = std::lrint(std::min(numbers[index] / white, 1.0f) * 255);
        },
        values);
    return pixels;
}

void setImageDecoder(std::function<Pixels(const ImageSource&)> decode) {
    decoder() = std::move(decode);
}

Pixels decodeImage(const ImageSource& image) {
    if (!decoder())
        throw Error("{}: this program has no image decoder", image.name());
    return decoder()(image);
}

std::string encodePng(const Pixels& pixels) {
    constexpr char differenceFromLeft = 1, bitsPerChannel = 8, rgb = 2, rgba = 6;
    const bool isOpaque = std::ranges::all_of(pixels.values, [](glm::u8vec4 pixel) { return pixel.a == 255; });
    std::string rows;
    for (int y = 0; y < pixels.height; ++y) {
        rows += differenceFromLeft;
        for (int x = 0; x < pixels.width; ++x) {
            const glm::u8vec4 step = pixels.at(x, y) - (x > 0 ? pixels.at(x - 1, y) : glm::u8vec4(0));
            rows.append(reinterpret_cast<const char*>(&step), isOpaque ? 3 : 4);
        }
    }
    const std::string header = bigEndian(pixels.width) + bigEndian(pixels.height) +
                               std::string{bitsPerChannel, isOpaque ? rgb : rgba, 0, 0, 0};
    return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", header) + pngChunk("IDAT", deflated(rows)) + pngChunk("IEND", "");
}

} // namespace raystage
