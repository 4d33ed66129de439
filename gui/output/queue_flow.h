#pragma once

#include "gui/document/document.h"
#include "gui/output/render_queue.h"

namespace raystage {

/// The questions on the way into the queue: which folder, and what about the files that are there.
class QueueFlow : public QObject {
    Q_OBJECT
public:
    QueueFlow(Document& document, RenderQueue& queue, QWidget* window);

    /// Queues the pictures that the scene's settings ask for, from the scene as it is now.
    void start();
    void retry(const QueueItems& items);
    /// Makes a folder that the user has picked or typed the scene's, and remembers that the queue may write there.
    void setFolder(const std::filesystem::path& folder);
    /// Asks for one first.
    void chooseAndSetFolder(const std::function<void()>& done);

signals:
    void started();

private:
    using Batch = std::shared_ptr<const QueueItems>;

    void plan(const std::filesystem::path& folder);
    /// With a folder, the items go there instead of to their own.
    void submit(const Batch& items, const SharedFolder& folder);
    void askAboutTaken(const Batch& items, const SharedFolder& folder, const std::vector<bool>& isTaken);
    void offerToMove(const std::shared_ptr<QueueItem>& failed, const QString& failure);

    Document& document_;
    RenderQueue& queue_;
    QWidget* window_;
    JobQueue planner_;
};

/// The pictures that the scene's queue asks for. Throws if its settings are wrong.
std::vector<RenderJob> savedJobs(const Scene& scene, const QString& title);

} // namespace raystage
