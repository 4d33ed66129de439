#pragma once

#include "gui/common/job_queue.h"
#include "gui/output/rendering.h"

namespace raystage {

/// Renders a snapshot of a scene on a worker, so editing can go on meanwhile.
class FinalRender : public QObject {
    Q_OBJECT
public:
    explicit FinalRender(QObject* parent);

    /// A scene that lacks a camera or light is completed as on the command line.
    void start(const Scene& scene);
    /// Ends the sampling, and keeps what there is, denoised. A second call does without the denoising.
    void cancel();

    bool isRunning() const { return worker_.isBusy(); }
    bool isCancelling() const { return isRunning() && finish_.stop_requested(); }
    /// None while the scene is being prepared.
    const std::optional<Progress>& progress() const { return progress_; }

signals:
    void started();
    void changed();
    void previewed(const raystage::SharedRendering& rendering);
    void finished(const raystage::FinishedRender& render);
    void failed(const QString& message);

private:
    std::optional<Progress> progress_;
    std::stop_source finish_;
    JobQueue worker_;
};

} // namespace raystage
