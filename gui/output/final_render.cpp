#include "gui/output/final_render.h"

#include "gui/common/plain_text.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/staging/stage.h"

#include <QTime>

namespace raystage {

FinalRender::FinalRender(QObject* parent) : QObject(parent) {
    connect(&worker_, &JobQueue::changed, this, &FinalRender::changed);
    connect(&worker_, &JobQueue::failed, this, &FinalRender::failed);
}

void FinalRender::start(const Scene& scene) {
    if (isRunning())
        return;
    progress_.reset();
    finish_ = {};
    const auto onGuiThread = [this](const auto& step) { QMetaObject::invokeMethod(this, step, Qt::QueuedConnection); };
    const RenderObserver observer{
        [this, onGuiThread](const Progress& progress) {
            onGuiThread([this, progress] {
                progress_ = progress;
                emit changed();
            });
        },
        [this, onGuiThread, mode = scene.render().get(keys::render::mode)](Picture picture) {
            onGuiThread([this, preview = share({{std::move(picture)}, mode})] { emit previewed(preview); });
        }};
    worker_.add(
        tr("Render"),
        [scene, observer, finish = finish_.get_token()](const std::stop_token& stop) {
            const Scene complete = applyEdits(scene, completeForRender(scene)).scene;
            const QString title = QTime::currentTime().toString() + " " + displayName(*activeCamera(complete));
            return renderAndFinish(complete, title, observer, stop, finish, BadFilter::Warns);
        },
        [this](const FinishedRender& render) { emit finished(render); }, LateResult::Keep);
    emit started();
}

void FinalRender::cancel() {
    if (finish_.request_stop())
        emit changed();
    else
        worker_.cancel();
}

} // namespace raystage
