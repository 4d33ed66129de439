#pragma once

#include "gui/common/job_queue.h"
#include "plugins/host/manifest.h"

#include <QDialog>

class QPlainTextEdit;
class QTreeWidget;

namespace raystage {

/// Lists the installed plugins, and says why any of them cannot be used.
class PluginManager : public QDialog {
    Q_OBJECT
public:
    explicit PluginManager(QWidget* parent);

    bool isChecking() const { return checker_.isBusy(); }

signals:
    /// What is installed may have changed.
    void rescanned();

private:
    void scan();
    void showStatus(int row, const std::string& problem);
    void showDetails();
    void openUserFolder();
    static QString kindText(PluginKind kind);

    std::vector<Plugin> plugins_;
    QTreeWidget* list_;
    QPlainTextEdit* details_;
    JobQueue checker_;
};

} // namespace raystage
