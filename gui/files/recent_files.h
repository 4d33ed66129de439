#pragma once

#include "gui/common/job_queue.h"

#include <filesystem>

namespace raystage {

/// The scenes and models that were last used, in any window.
class RecentFiles : public QObject {
    Q_OBJECT
public:
    /// The newest comes first. They may have gone since.
    static std::vector<std::filesystem::path> list();
    void note(const std::filesystem::path& file);
    void clear();

signals:
    void changed();

private:
    void change(const std::function<void(QStringList&)>& edit);

    JobQueue writer_; ///< writing settings waits for the disk
};

} // namespace raystage
