#include "gui/output/final_render.h"

#include "render/image/display.h"
#include "scenegraph/staging/stage.h"

namespace raystage {
namespace {

QImage toImage(const Picture& picture, double exposure) {
    const std::vector<std::uint8_t> bytes = toDisplayBytes(picture, exposure);
    return QImage(bytes.data(), picture.width, picture.height, QImage::Format_RGBA8888)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

} // namespace

FinalRender::FinalRender() {
    connect(&worker_, &JobQueue::changed, this, &FinalRender::changed);
    connect(&worker_, &JobQueue::failed, this, &FinalRender::failed);
}

void FinalRender::start(const Scene& scene) {
    if (isRunning())
        return;
    progress_.reset();
    const double exposure = scene.render().get(keys::render::exposure);
    const auto onGuiThread = [this](const auto& step) { QMetaObject::invokeMethod(this, step, Qt::QueuedConnection); };
    const RenderObserver observer{[this, onGuiThread](const Progress& progress) {
                                      onGuiThread([this, progress] {
                                          progress_ = progress;
                                          emit changed();
                                      });
                                  },
                                  [this, onGuiThread, exposure](const Picture& picture) {
                                      onGuiThread(
                                          [this, image = toImage(picture, exposure)] { emit pictureChanged(image); });
                                  }};
    worker_.add(
        tr("Render"),
        [scene, observer, exposure](const std::stop_token& stop) {
            const Scene complete = applyEdits(scene, completeForRender(scene)).scene;
            auto rendering = std::make_shared<const Rendering>(renderScene(complete, observer, stop), scene.render());
            return std::pair(rendering, toImage(rendering->result.picture, exposure));
        },
        [this](const auto& finished) {
            last_ = finished.first;
            emit pictureChanged(finished.second);
            emit warned(last_->result.warnings);
        },
        LateResult::Keep);
    emit started();
}

} // namespace raystage
