#include "gui/plugins/command_dialog.h"

#include "gui/common/plain_text.h"

#include <QPointer>
#include <QScopedValueRollback>

namespace raystage {

CommandDialog::CommandDialog(QWidget* parent, Document& document, const Plugin& command, const Options& options)
    : OptionsDialog(parent, command, options), document_(document), start_(document.scene()),
      selection_(document.selection()) {
    connect(&form(), &OptionsForm::edited, this, &CommandDialog::run);
    connect(&document, &Document::selectionChanged, this, &CommandDialog::followSelection);
    connect(&document, &Document::sceneChanged, this, [this] {
        if (!isChanging_)
            accept();
    });
    connect(&worker_, &JobQueue::failed, this, [this](const QString& message) {
        takeBack();
        showState(message, false);
    });
    run();
}

void CommandDialog::done(int result) {
    document_.disconnect(this);
    form().disconnect(this);
    worker_.disconnect(this);
    worker_.cancel();
    if (result == Rejected)
        takeBack();
    OptionsDialog::done(result);
}

void CommandDialog::run() {
    showState(tr("Working…"), false);
    worker_.replaceWaiting(
        [command = form().plugin(), options = form().options(), scene = start_, selection = selection_](
            const std::stop_token& stop) { return runCommand(command, options, scene, selection, stop); },
        [this, number = ++wanted_](const CommandResult& result) {
            if (document_.jobs().isEditing()) // an earlier result, or another edit, is still being applied
                return run();
            shown_ = number;
            apply(result);
        });
}

/// A click on nothing, or on what the command has made, is not meant for it.
void CommandDialog::followSelection() {
    const std::vector<Id>& selection = document_.selection();
    if (isChanging_ || selection.empty() || selection == selection_ || selection.back() >= start_.nextId())
        return;
    selection_ = selection;
    run();
}

void CommandDialog::takeBack() {
    if (!std::exchange(hasStep_, false))
        return;
    const QScopedValueRollback own(isChanging_, true);
    document_.history().undo();
    document_.select(selection_);
}

void CommandDialog::apply(const CommandResult& result) {
    takeBack();
    const QString step = toQt(form().plugin().name);
    isChanging_ = true;
    if (result.edits.size() <= Document::mostAtOnce) {
        if (document_.scene() == start_)
            document_.apply(step, result.edits);
        return settle(result.warnings);
    }
    const Plan plan = [start = start_, edits = result.edits, name = form().plugin().name](const Scene& scene) {
        if (scene != start)
            throw Error("{}: the scene was changed meanwhile", name);
        return edits;
    };
    document_.applyInBackground(
        step, plan, [&document = document_, dialog = QPointer(this), warnings = result.warnings](const Scene& before) {
            if (dialog && dialog->isVisible())
                dialog->settle(warnings);
            else if (document.scene() != before)
                document.history().undo(); // it was cancelled meanwhile
        });
}

void CommandDialog::settle(const Warnings& warnings) {
    isChanging_ = false;
    hasStep_ = document_.scene() != start_;
    QStringList lines;
    std::ranges::transform(warnings, std::back_inserter(lines), toQt);
    if (shown_ != wanted_)
        return;
    showState(lines.empty() ? tr("The scene shows the result.") : lines.join('\n'), true);
    if (form().options().empty() && warnings.empty())
        accept();
}

} // namespace raystage
