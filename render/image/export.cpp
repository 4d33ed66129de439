#include "render/image/export.h"

#include "render/image/abandonable.h"
#include "render/image/codecs.h"
#include "render/image/display.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <fmt/ranges.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

namespace raystage {
namespace {

/// Strips are prepared on any thread while earlier ones are compressed. `fill(row, values)` gives a row's values.
template <class Value, class Fill>
std::vector<unsigned char> encode(const Picture& picture, const PictureFormat& format, std::size_t channels,
                                  const std::stop_token& stop, Fill fill) {
    struct Strip {
        int first = 0, count = 0;
        std::unique_ptr<Value[]> values;
    };
    // OpenEXR shares a strip among its threads in blocks of 16 rows.
    const int stripHeight = 32 * (format.hasPasses ? tbb::this_task_arena::max_concurrency() : 1);
    constexpr std::size_t mostStrips = 4;
    const std::size_t rowSize = channels * picture.width;
    std::unique_ptr<Encoder> encoder = codecs().startEncoding(picture, format, sizeof(Value));
    int next = 0;
    const auto take = [&](tbb::flow_control& flow) {
        if (next == picture.height || stop.stop_requested())
            flow.stop();
        const int count = std::min(stripHeight, picture.height - next);
        return Strip{std::exchange(next, next + count), count};
    };
    const auto prepare = [&](Strip strip) {
        strip.values = std::make_unique_for_overwrite<Value[]>(strip.count * rowSize);
        tbb::parallel_for(0, strip.count, [&](int row) { fill(strip.first + row, &strip.values[row * rowSize]); });
        return strip;
    };
    const auto add = [&](const Strip& strip) {
        if (!stop.stop_requested())
            encoder->addRows(strip.first, strip.count, strip.values.get());
    };
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(mostStrips, tbb::make_filter<void, Strip>(serial_in_order, take) &
                                           tbb::make_filter<Strip, Strip>(parallel, prepare) &
                                           tbb::make_filter<Strip, void>(serial_in_order, add));
    // WebP does all of its work at the end.
    return awaitUnlessStopped(stop, [encoder = std::move(encoder), stop] {
        if (stop.stop_requested())
            throw Cancelled();
        return encoder->finish();
    });
}

/// With no alpha, a format shows the picture over white.
template <class Value>
std::vector<unsigned char> encodeShown(const Picture& picture, const PictureFormat& format, const Look& look,
                                       const std::stop_token& stop) {
    const DisplayRows rows(picture, look, !format.hasAlpha);
    return encode<Value>(picture, format, 4, stop, [&](int row, Value* values) { rows.fill(row, values); });
}

std::vector<unsigned char> encodeLight(const Picture& picture, const PictureFormat& format,
                                       const std::stop_token& stop) {
    const auto passes = format.hasPasses ? std::span(picture.passes) : std::span<const Pass>();
    std::size_t channels = 4;
    for (const Pass& pass : passes)
        channels += pass.channels.size();
    return encode<float>(picture, format, channels, stop, [&](std::size_t row, float* values) {
        for (std::size_t at = row * picture.width; at < (row + 1) * picture.width; ++at) {
            const glm::vec4 color = picture.overBackdrop(at);
            values = std::copy_n(&color.x, 4, values);
            for (const Pass& pass : passes)
                values = std::copy_n(&pass.values[at * pass.channels.size()], pass.channels.size(), values);
        }
    });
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

void exportPicture(const Picture& picture, const std::filesystem::path& file, const ExportOptions& options,
                   const std::stop_token& stop) {
    const PictureFormat& format = formatFitting(file, picture.width, picture.height);
    const std::vector<unsigned char> bytes = concerning(file, [&] {
        if (format.isLinear)
            return encodeLight(picture, format, stop);
        return format.hasSixteenBits && options.bitDepth == BitDepth::Sixteen
                   ? encodeShown<std::uint16_t>(picture, format, options.look, stop)
                   : encodeShown<std::uint8_t>(picture, format, options.look, stop);
    });
    writeAtomically(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

} // namespace raystage
