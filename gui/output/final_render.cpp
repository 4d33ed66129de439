#include "gui/output/final_render.h"

#include "render/image/display.h"
#include "scenegraph/staging/stage.h"

namespace raystage {
namespace {

QImage toImage(const Picture& picture, const Look& look) {
    const std::vector<std::uint8_t> bytes = toDisplayBytes(picture, look);
    return QImage(bytes.data(), picture.width, picture.height, QImage::Format_RGBA8888)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

} // namespace

FinalRender::FinalRender() {
    connect(&worker_, &JobQueue::changed, this, &FinalRender::changed);
    for (const JobQueue* queue : {&worker_, &painter_}) {
        connect(queue, &JobQueue::failed, this, &FinalRender::failed);
        connect(queue, &JobQueue::changed, this, &FinalRender::redraw, Qt::QueuedConnection);
    }
}

void FinalRender::follow(const Scene& scene) {
    followed_ = scene;
    redraw();
}

void FinalRender::redraw() {
    if (!last_ || isRunning() || painter_.isBusy() || last_->lookUnder(followed_) == shown_)
        return;
    shown_ = last_->lookUnder(followed_);
    painter_.add(
        tr("Redraw"),
        [rendering = last_, look = shown_](const auto&) { return toImage(rendering->result.picture, look); },
        [this](const QImage& picture) { emit pictureChanged(picture); });
}

void FinalRender::start(const Scene& scene) {
    if (isRunning())
        return;
    progress_.reset();
    const Mode mode = scene.render().get(keys::render::mode);
    const Look look = lookOf(scene.render(), mode);
    followed_ = scene;
    painter_.cancel();
    const auto onGuiThread = [this](const auto& step) { QMetaObject::invokeMethod(this, step, Qt::QueuedConnection); };
    const RenderObserver observer{[this, onGuiThread](const Progress& progress) {
                                      onGuiThread([this, progress] {
                                          progress_ = progress;
                                          emit changed();
                                      });
                                  },
                                  [this, onGuiThread, look](const Picture& picture) {
                                      onGuiThread(
                                          [this, image = toImage(picture, look)] { emit pictureChanged(image); });
                                  }};
    worker_.add(
        tr("Render"),
        [scene, observer, mode, look](const std::stop_token& stop) {
            const Scene complete = applyEdits(scene, completeForRender(scene)).scene;
            auto rendering = std::make_shared<const Rendering>(renderScene(complete, observer, stop), mode);
            return std::pair(rendering, toImage(rendering->result.picture, look));
        },
        [this, look](const auto& finished) {
            last_ = finished.first;
            shown_ = look;
            emit pictureChanged(finished.second);
            emit warned(last_->result.warnings);
        },
        LateResult::Keep);
    emit started();
}

} // namespace raystage
