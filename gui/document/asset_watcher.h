#pragma once

#include "gui/common/job_queue.h"
#include "scenegraph/io/file_stamp.h"
#include "scenegraph/io/relink.h"

#include <QTimer>

namespace raystage {

/// Follows the models and images that a scene links to, and reports a change once the file has come to rest.
///
/// It polls on a worker. Notifications miss network drives and files whose folders do not exist yet.
class AssetWatcher : public QObject {
    Q_OBJECT
public:
    AssetWatcher();

    void follow(const Scene& scene);
    /// Says which version of a file the scene holds, so that a change during its import is not missed.
    void expect(const std::filesystem::path& file, const FileStamp& stamp);
    /// For when the scene is another one.
    void forget();

    const FileSet& missing() const { return missing_; }
    /// How often each image has changed, for those that have.
    const std::map<std::string, unsigned>& revisions() const { return revisions_; }
    /// Whether the scene's files have all been looked at, and none is changing.
    bool isSettled() const;

signals:
    /// In `missing` or in `revisions`.
    void changed();
    void modelChanged(raystage::Id group);

private:
    using Clock = std::chrono::steady_clock;
    struct Listing;
    struct Survey;
    struct Watch {
        FileStamp accepted, latest;
        Clock::time_point lastBusy;
    };

    void look();
    void digest(const Survey& survey);
    bool isAtRest(const std::filesystem::path& file) const;
    void reportModels(const Listing& listing);

    Scene scene_;
    std::shared_ptr<const Listing> listing_;
    std::map<std::filesystem::path, Watch> watches_;
    FileSet missing_;
    std::map<std::string, unsigned> revisions_;
    QTimer next_;
    JobQueue worker_;
};

} // namespace raystage
