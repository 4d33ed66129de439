#pragma once

#include <QAction>
#include <QPointer>

class QMainWindow;
class QMenuBar;

namespace raystage {

/// Adds the menus that `Workbench::menu` names. Each shows only while it holds something.
void addMenus(QMenuBar& bar);

struct MenuCommand {
    QPointer<QAction> action;
    QString path; ///< such as "File › Open Recent"
    QString text; ///< without its mnemonic
    QString shortcuts;
};

/// All that the menus and their submenus offer just now, in their order, and then the commands that are in none.
std::vector<MenuCommand> commandsIn(const QMainWindow& window);

} // namespace raystage
