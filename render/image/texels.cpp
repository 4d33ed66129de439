#include "render/image/texels.h"

#include "render/image/library.h"
#include "render/image/mipmap.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"
#include "scenegraph/schema/srgb.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <tbb/task_arena.h>

#include <map>
#include <mutex>

namespace raystage {
namespace fs = std::filesystem;
namespace {

template <class T>
std::vector<T> readRgba(OIIO::ImageInput& input, T opaque) {
    const OIIO::ImageSpec& spec = input.spec();
    const int channels = std::min(spec.nchannels, 4);
    std::vector<T> values(4 * spec.image_pixels(), opaque);
    const bool isRead =
        input.read_image(0, 0, 0, channels, OIIO::BaseTypeFromC<T>::value, values.data(), 4 * sizeof(T));
    // libjpeg only warns of a file that is cut off, as it does of harmless flaws, and fills the rest with grey.
    if (const std::string complaint = input.geterror(); !isRead || complaint.find("remature end") != std::string::npos)
        throw Error("the image is damaged or cut off: {}", firstLineOf(complaint));
    if (channels <= 2) { // grey, and perhaps alpha
        for (std::size_t at = 0; at < values.size(); at += 4) {
            values[at + 3] = values[at + 1];
            values[at + 1] = values[at + 2] = values[at];
        }
    }
    return values;
}

std::vector<std::uint16_t> readWords(OIIO::ImageInput& input, bool isSrgb) {
    constexpr std::uint16_t white = 65535;
    std::vector<std::uint16_t> values = readRgba(input, white);
    if (isSrgb) {
        std::vector<std::uint16_t> linear(white + 1);
        for (int level = 0; level <= white; ++level)
            linear[level] = std::lround(white * decodeSrgb(double(level) / white));
        for (std::size_t at = 0; at < values.size(); ++at)
            values[at] = at % 4 == 3 ? values[at] : linear[values[at]];
    }
    return values;
}

std::vector<float> readFloats(OIIO::ImageInput& input) {
    // Real HDR images hold slightly negative texels, and suns that overflowed a half float.
    constexpr float largestHalf = 65504;
    std::vector<float> values = readRgba(input, 1.0f);
    for (float& value : values)
        value = value > 0 ? (std::isinf(value) ? largestHalf : value) : 0;
    return values;
}

Texels decode(const std::string& name, const std::string* bytes, bool isSrgb) {
    prepareImageLibrary();
    OIIO::ImageSpec hints;
    hints["oiio:UnassociatedAlpha"] = 1;
    OIIO::Filesystem::IOMemReader memory(bytes ? bytes->data() : nullptr, bytes ? bytes->size() : 0);
    OIIO::Filesystem::IOProxy* proxy = bytes ? &memory : nullptr;
    if (proxy) // some readers look for it only among the hints
        hints.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&proxy));
    const auto input = OIIO::ImageInput::open(name, &hints, proxy);
    if (!input)
        throw Error("this is not an image that can be read: {}", firstLineOf(OIIO::geterror()));
    const OIIO::ImageSpec& spec = input->spec();
    if (spec.image_pixels() == 0 || spec.depth != 1 || spec.deep)
        throw Error("this is not a flat image");
    if (spec.format == OIIO::TypeUInt8)
        return {spec.width, spec.height, readRgba<std::uint8_t>(*input, 255)};
    if (spec.format == OIIO::TypeUInt16)
        return {spec.width, spec.height, readWords(*input, isSrgb)};
    return {spec.width, spec.height, readFloats(*input)};
}

} // namespace

std::shared_ptr<const Texels> loadTexels(const ImageSource& source, Reading reading) {
    struct Entry {
        std::mutex mutex;
        std::weak_ptr<const Texels> texels;
        fs::file_time_type written;
    };
    static std::mutex entriesMutex;
    static std::map<std::pair<std::string, Reading>, Entry> entries;
    std::unique_lock entriesLock(entriesMutex);
    Entry& entry = entries[{source.name(), reading}];
    entriesLock.unlock();
    const std::scoped_lock lock(entry.mutex);

    if (!source.bytes()) {
        checkReadable(source.name());
        if (const auto written = fs::last_write_time(source.name()); written != std::exchange(entry.written, written))
            entry.texels.reset();
    }
    if (auto shared = entry.texels.lock())
        return shared;
    const auto texels = concerning(source.bytes() ? "an embedded image" : source.name(), [&] {
        auto decoded = std::make_shared<Texels>(decode(source.name(), source.bytes(), reading.isSrgb));
        if (reading.hasMipLevels) // isolated, since other work that this thread took up could want the same lock
            tbb::this_task_arena::isolate([&] { addMipLevels(*decoded, reading.isSrgb); });
        return decoded;
    });
    entry.texels = texels;
    return texels;
}

} // namespace raystage
