#include "render/image/codecs/encoding.h"

#include "render/image/codecs/first_line.h"
#include "scenegraph/schema/error.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <algorithm>

namespace raystage {
namespace {

void chooseCompression(OIIO::ImageSpec& spec, const PictureFormat& format) {
    if (format.name == "JPEG") {
        spec["compression"] = "jpeg:95";
        spec["jpeg:subsampling"] = "4:4:4";
    } else if (format.name == "WebP") {
        spec["compression"] = "webp:95";
    } else if (format.name == "PNG") {
        // A quarter of the time that libpng's defaults take, for a file that is 5% to 7% larger.
        constexpr int differenceFromAbove = 32;
        spec["png:filter"] = differenceFromAbove;
        spec["png:compressionLevel"] = 4;
    }
}

OIIO::ImageSpec specFor(const Picture& picture, const PictureFormat& format, int bytesPerValue) {
    const auto isOpaque = [&] {
        return !picture.backdrop.empty() ||
               std::ranges::all_of(picture.pixels, [](glm::vec4 pixel) { return pixel.a == 1; });
    };
    const bool withAlpha = format.hasAlpha && (format.isLinear || !isOpaque());
    OIIO::ImageSpec spec(picture.width, picture.height, withAlpha ? 4 : 3,
                         format.isLinear ? OIIO::TypeFloat : (bytesPerValue == 2 ? OIIO::TypeUInt16 : OIIO::TypeUInt8));
    spec["Software"] = "Raystage";
    spec["oiio:ColorSpace"] = format.isLinear ? "lin_rec709_scene" : "srgb_rec709_scene";
    spec["oiio:UnassociatedAlpha"] = int(!format.isLinear);
    chooseCompression(spec, format);
    if (format.hasPasses) {
        for (const Pass& pass : picture.passes)
            for (const char channel : pass.channels)
                spec.channelnames.push_back(pass.name + "." + channel);
        spec.nchannels = int(spec.channelnames.size());
        for (const auto& [key, note] : picture.passNotes)
            spec[key] = note;
    }
    return spec;
}

class FileEncoder : public Encoder {
public:
    FileEncoder(const std::string& name, const OIIO::ImageSpec& spec)
        : type_(spec.format), pixelBytes_(std::max(spec.nchannels, 4) * type_.size()) {
        bytes_.reserve(spec.image_bytes()); // only what is filled takes memory, and it is never moved
        output_ = OIIO::ImageOutput::create(name, &memory_);
        if (!output_)
            throw Error("{}", firstLineOf(OIIO::geterror()));
        check(output_->open(name, spec));
    }

    void addRows(int first, int count, const void* values) override {
        check(output_->write_scanlines(first, first + count, 0, type_, values, OIIO::stride_t(pixelBytes_)));
    }

    std::vector<unsigned char> finish() override {
        check(output_->close());
        return std::move(bytes_);
    }

private:
    void check(bool hasWorked) const {
        if (!hasWorked)
            throw Error("{}", firstLineOf(output_->geterror()));
    }

    OIIO::TypeDesc type_;
    std::size_t pixelBytes_;
    std::vector<unsigned char> bytes_;
    OIIO::Filesystem::IOVecOutput memory_{bytes_};
    OIIO::ImageOutput::unique_ptr output_;
};

} // namespace

std::unique_ptr<Encoder> startEncoding(const Picture& picture, const PictureFormat& format, int bytesPerValue) {
    return std::make_unique<FileEncoder>("picture" + std::string(format.extensions.front()),
                                         specFor(picture, format, bytesPerValue));
}

} // namespace raystage
