#pragma once

#include <QAction>
#include <QMenu>

namespace raystage {

struct ActionSpec {
    QString name, text;
    QString shortcuts; ///< separated by "; "
    QString icon;
    QString buttonText; ///< if it is shorter than in the menu
};

/// Makes a command with a name such as "file.save", and puts it in a menu.
QAction* addCommand(QMenu* menu, const ActionSpec& spec, const std::function<void()>& run);

/// Runs `update` now, and after each signal.
template <class Sender, class Signal>
void keepUpToDate(QObject* owner, Sender& sender, Signal signal, const std::function<void()>& update) {
    QObject::connect(&sender, signal, owner, update);
    update();
}

/// An empty name gives a null action, which stands for a separator.
QList<QAction*> actionsNamed(const QWidget& window, const QStringList& names);

/// Makes a field take what has been typed in it but not yet confirmed.
void finishTyping();

} // namespace raystage
