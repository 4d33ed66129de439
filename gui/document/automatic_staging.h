#pragma once

#include "gui/common/job_queue.h"
#include "scenegraph/model/edit.h"
#include "scenegraph/staging/lowest_point.h"

namespace raystage {

/// The world settings that a render would add to a scene. Finding them can visit every vertex, so a worker does it,
/// and the last ones found serve meanwhile.
class AutomaticStaging : public QObject {
    Q_OBJECT
public:
    void follow(const Scene& scene);

    /// The settings as edits. They leave given values alone.
    Edits settings() const;
    /// The scene with those settings.
    const Scene& scene() const { return staged_; }
    bool isSearching() const { return worker_.isBusy(); }

signals:
    void changed();

private:
    void restage();

    Scene own_, staged_;
    Edits found_;
    std::shared_ptr<LowestPoint> lowest_ = std::make_shared<LowestPoint>(); ///< only the worker touches it
    JobQueue worker_;
};

} // namespace raystage
