#include "plugins/bridge/raw_image.h"

#include "scenegraph/schema/error.h"

#include <map>

namespace raystage::bridge {
namespace {

// From the TIFF 6.0 specification.
enum Tag : std::uint16_t {
    ImageWidth = 256,
    ImageLength = 257,
    BitsPerSample = 258,
    Compression = 259,
    Photometric = 262,
    StripOffsets = 273,
    SamplesPerPixel = 277,
    RowsPerStrip = 278,
    StripByteCounts = 279,
    ExtraSamples = 338,
    SampleFormat = 339,
};
constexpr std::uint32_t uncompressed = 1, grey = 1, rgb = 2, straightAlpha = 2, wholeNumbers = 1, floats = 3;
constexpr std::uint16_t littleEndian = 0x4949, tiffMark = 42, longType = 4;
constexpr std::uint32_t headerBytes = 8, entryBytes = 12;

using Fields = std::map<Tag, std::vector<std::uint32_t>>;

template <class T>
void put(std::string& bytes, T value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// The entries, and then the lists that are too long to lie in them.
std::string directoryAt(std::uint32_t start, const Fields& fields) {
    const std::uint32_t listsStart = start + 2 + entryBytes * fields.size() + 4;
    std::string entries, lists;
    put<std::uint16_t>(entries, fields.size());
    for (const auto& [tag, values] : fields) {
        put(entries, tag);
        put(entries, longType);
        put<std::uint32_t>(entries, values.size());
        put<std::uint32_t>(entries, values.size() == 1 ? values.front() : listsStart + lists.size());
        if (values.size() > 1)
            for (const std::uint32_t value : values)
                put(lists, value);
    }
    put<std::uint32_t>(entries, 0); // no other directory follows
    return entries + lists;
}

} // namespace

ImageSource embed(const RawImage& image) {
    const std::uint32_t sampleBytes = image.isFloat ? 4 : 1, rowBytes = image.width * image.channels * sampleBytes;
    if (const std::uint64_t expected = std::uint64_t(rowBytes) * image.height; image.pixels.size() != expected)
        throw Error("its size calls for {} bytes of pixels, and it has {}", expected, image.pixels.size());

    const auto perChannel = [&](std::uint32_t value) { return std::vector(image.channels, value); };
    Fields fields{{ImageWidth, {image.width}},
                  {ImageLength, {image.height}},
                  {BitsPerSample, perChannel(8 * sampleBytes)},
                  {Compression, {uncompressed}},
                  {Photometric, {image.channels < 3 ? grey : rgb}},
                  {SamplesPerPixel, {image.channels}},
                  {RowsPerStrip, {1}},
                  {StripByteCounts, std::vector(image.height, rowBytes)},
                  {SampleFormat, perChannel(image.isFloat ? floats : wholeNumbers)}};
    if (image.channels % 2 == 0)
        fields[ExtraSamples] = {straightAlpha};
    // Each row is a strip that may lie anywhere, so the pixels need not be turned over.
    for (std::uint32_t row = image.height; row-- > 0;)
        fields[StripOffsets].push_back(headerBytes + row * rowBytes);

    const std::uint32_t directoryStart = headerBytes + image.pixels.size() + image.pixels.size() % 2;
    const std::string directory = directoryAt(directoryStart, fields);
    std::string file;
    file.reserve(directoryStart + directory.size());
    put(file, littleEndian);
    put(file, tiffMark);
    put(file, directoryStart);
    file.append(image.pixels).resize(directoryStart);
    file += directory;
    return ImageSource::embedded(std::move(file), "tif");
}

} // namespace raystage::bridge
