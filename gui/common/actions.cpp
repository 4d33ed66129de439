#include "gui/common/actions.h"

#include "gui/common/theme.h"

#include <QApplication>

namespace raystage {

QAction* addCommand(QMenu* menu, const ActionSpec& spec, const std::function<void()>& run) {
    QAction* action = menu->addAction(spec.text);
    action->setObjectName(spec.name);
    if (!spec.icon.isEmpty())
        action->setIcon(iconNamed(spec.icon));
    if (!spec.shortcuts.isEmpty()) {
        action->setShortcuts(QKeySequence::listFromString(spec.shortcuts));
        action->setToolTip(action->toolTip() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
    }
    action->setIconText(spec.buttonText);
    QObject::connect(action, &QAction::triggered, menu, [run] {
        finishTyping();
        run();
    });
    return action;
}

QList<QAction*> actionsNamed(const QWidget& window, const QStringList& names) {
    QList<QAction*> actions;
    for (const QString& name : names)
        actions << (name.isEmpty() ? nullptr : window.findChild<QAction*>(name));
    return actions;
}

void finishTyping() {
    if (QWidget* field = QApplication::focusWidget(); field && field->testAttribute(Qt::WA_InputMethodEnabled))
        field->clearFocus();
}

} // namespace raystage
