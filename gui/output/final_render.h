#pragma once

#include "gui/common/job_queue.h"
#include "render/engine/final_render.h"
#include "render/image/view_transform.h"

#include <QImage>

namespace raystage {

/// A finished picture, with the mode that it was rendered in.
struct Rendering {
    RenderResult result;
    Mode mode;

    Look lookUnder(const Scene& scene) const { return lookOf(scene.render(), mode); }
};

/// Renders a snapshot of a scene on a worker, so editing can go on meanwhile.
class FinalRender : public QObject {
    Q_OBJECT
public:
    FinalRender();

    /// A scene that lacks a camera or light is completed as on the command line.
    void start(const Scene& scene);
    /// Shows the picture with this scene's exposure and view transform from now on.
    void follow(const Scene& scene);
    /// The samples that are finished are kept.
    void cancel() { worker_.cancel(); }

    bool isRunning() const { return worker_.isBusy(); }
    bool isCancelling() const { return worker_.isCancelling(); }
    /// None while the scene is being prepared.
    const std::optional<Progress>& progress() const { return progress_; }
    /// The last render that gave a picture; null before the first.
    const std::shared_ptr<const Rendering>& last() const { return last_; }

signals:
    void started();
    void changed();
    void pictureChanged(const QImage& picture);
    void failed(const QString& message);
    void warned(const raystage::Warnings& warnings);

private:
    void redraw();

    Scene followed_;
    Look shown_;
    std::optional<Progress> progress_;
    std::shared_ptr<const Rendering> last_;
    JobQueue worker_, painter_;
};

} // namespace raystage
