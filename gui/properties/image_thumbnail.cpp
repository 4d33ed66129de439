#include "gui/properties/image_thumbnail.h"

#include "render/image/texels.h"

#include <QColorSpace>

namespace raystage {
namespace {

struct ToImage {
    const Texels& texels;

    QImage over(const void* values, QImage::Format format, QColorSpace::NamedColorSpace space) const {
        QImage image(static_cast<const uchar*>(values), texels.width, texels.height, format);
        image = image.copy();
        image.setColorSpace(space);
        return image.convertedToColorSpace(QColorSpace::SRgb, QImage::Format_RGBA8888);
    }
    QImage operator()(const std::vector<std::uint8_t>& values) const {
        return over(values.data(), QImage::Format_RGBA8888, QColorSpace::SRgb);
    }
    QImage operator()(const std::vector<std::uint16_t>& values) const {
        return over(values.data(), QImage::Format_RGBA64, QColorSpace::SRgbLinear);
    }
    QImage operator()(const std::vector<float>& values) const {
        return over(values.data(), QImage::Format_RGBA32FPx4, QColorSpace::SRgbLinear);
    }
};

} // namespace

QImage thumbnailOf(const ImageSource& image) {
    constexpr int side = 96;
    constexpr std::uint64_t mostBytes = 1 << 20;
    try {
        Reading reading{.isSrgb = true};
        for (std::uint64_t bytes = bytesInMemory(image); bytes > mostBytes; bytes /= 4)
            ++reading.halvings;
        const std::shared_ptr<const Texels> texels = loadTexels(image, reading);
        return std::visit(ToImage{*texels}, texels->values)
            .scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    } catch (const std::exception&) {
        return {}; // the viewport warns of it
    }
}

} // namespace raystage
