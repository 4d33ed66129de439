#pragma once

#include "gui/plugins/options_dialog.h"
#include "plugins/host/runs.h"

namespace raystage {

/// Runs a command at once, and again in place of that whenever its options or the selection change, so that the scene
/// shows what OK will keep: one undo step. Cancel takes it back. Any other change to the scene counts as OK.
class CommandDialog : public OptionsDialog {
    Q_OBJECT
public:
    CommandDialog(QWidget* parent, Document& document, const Plugin& command, const Options& options);

    void done(int result) override;

private:
    void run();
    void followSelection();
    void takeBack();
    void apply(const CommandResult& result);
    void settle(const Warnings& warnings);

    Document& document_;
    Scene start_;
    std::vector<Id> selection_;
    bool hasStep_ = false;       ///< whether the newest undo step is this one's
    bool isChanging_ = false;    ///< whether a change to the document is this one's
    int wanted_ = 0, shown_ = 0; ///< the numbers of the newest run, and of the one that the scene has
    JobQueue worker_;
};

} // namespace raystage
