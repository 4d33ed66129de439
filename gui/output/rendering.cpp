#include "gui/output/rendering.h"

#include "gui/common/plain_text.h"
#include "gui/common/render_device.h"
#include "render/cli/plugins/image_filters.h"
#include "render/image/display.h"

#include <QThreadPool>

namespace raystage {
namespace {

/// The filters get a copy, so that a stop leaves the picture as it was.
void filter(RenderResult& result, const Scene& scene, const std::stop_token& stop, BadFilter badFilter) {
    try {
        if (!scene.render().get(keys::render::imageFilters).empty())
            result.picture = applyImageFilters(result.picture, scene, stop,
                                               badFilter == BadFilter::Warns ? &result.warnings : nullptr);
    } catch (const Cancelled&) {
        result.warnings.emplace_back("the render was stopped before its image filters had run");
    }
}

} // namespace

std::size_t Rendering::byteCount() const {
    std::size_t bytes = std::span(result.picture.pixels).size_bytes() + std::span(result.picture.backdrop).size_bytes();
    for (const Pass& pass : result.picture.passes)
        bytes += std::span(pass.values).size_bytes();
    return bytes;
}

SharedRendering share(Rendering rendering) {
    return {new Rendering(std::move(rendering)),
            [](const Rendering* old) { QThreadPool::globalInstance()->start([old] { delete old; }); }};
}

FinishedRender renderAndFinish(const Scene& scene, const QString& title, const RenderObserver& observer,
                               const std::stop_token& stop, const std::stop_token& finish, BadFilter badFilter) {
    const Mode mode = scene.render().get(keys::render::mode);
    const Look look = lookOf(scene.render(), mode);
    const ViewMapper isKnown(look);
    if (badFilter == BadFilter::Fails)
        checkImageFilters(scene);
    RenderResult result = renderScene(scene, observer, stop, finish, RenderDevice::instance().driver());
    filter(result, scene, stop, badFilter);
    const QImage image = toImage(result.picture, look);
    return {share({std::move(result), mode, title, stop.stop_requested() || finish.stop_requested()}), look, image,
            image.scaled(2 * thumbnailSize, Qt::KeepAspectRatio, Qt::SmoothTransformation)};
}

QImage toImage(const Picture& picture, const Look& look) {
    const std::vector<std::uint8_t> bytes = toDisplayBytes(picture, look);
    return QImage(bytes.data(), picture.width, picture.height, QImage::Format_RGBA8888)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

QIcon untintedIcon(const QPixmap& pixmap) {
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

QString describeProgress(const std::optional<Progress>& progress) {
    if (!progress)
        return QObject::tr("Preparing the scene…");
    if (progress->isDenoising)
        return QObject::tr("Denoising…");
    const QString samples = QObject::tr("%1 samples").arg(progress->samples);
    return progress->secondsLeft ? QObject::tr("%1 · %2 left").arg(samples, describeDuration(*progress->secondsLeft))
                                 : samples;
}

} // namespace raystage
