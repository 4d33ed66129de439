#include "gui/shell/menus.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QRegularExpression>

#include <algorithm>

namespace raystage {
namespace {

class TopMenu : public QMenu {
public:
    TopMenu(const QString& name, const QString& title, QMenuBar& bar) : QMenu(title, &bar) {
        setObjectName(name + "Menu");
        menuAction()->setVisible(false);
        bar.addMenu(this);
    }

protected:
    void actionEvent(QActionEvent* event) override {
        QMenu::actionEvent(event);
        menuAction()->setVisible(!isEmpty());
    }
};

QString plainTextOf(const QAction& action) {
    static const QRegularExpression mnemonic("&(.)");
    return action.text().replace(mnemonic, "\\1");
}

MenuCommand describe(QAction& action, const QStringList& path) {
    QStringList keys;
    for (const QKeySequence& shortcut : action.shortcuts())
        keys << shortcut.toString(QKeySequence::NativeText);
    return {&action, path.join(" › "), plainTextOf(action), keys.join("   ")};
}

void collect(const QWidget& menu, const QStringList& path, std::vector<MenuCommand>& commands) {
    for (QAction* action : menu.actions()) {
        if (action->isSeparator() || !action->isVisible())
            continue;
        if (QMenu* submenu = action->menu()) {
            emit submenu->aboutToShow(); // some are filled only then
            collect(*submenu, path + QStringList{plainTextOf(*action)}, commands);
        } else {
            commands.push_back(describe(*action, path));
        }
    }
}

} // namespace

void addMenus(QMenuBar& bar) {
    for (const auto& [name, title] : {std::pair("file", QT_TRANSLATE_NOOP("Menus", "&File")),
                                      {"edit", QT_TRANSLATE_NOOP("Menus", "&Edit")},
                                      {"add", QT_TRANSLATE_NOOP("Menus", "&Add")},
                                      {"object", QT_TRANSLATE_NOOP("Menus", "&Object")},
                                      {"view", QT_TRANSLATE_NOOP("Menus", "&View")},
                                      {"render", QT_TRANSLATE_NOOP("Menus", "&Render")},
                                      {"tools", QT_TRANSLATE_NOOP("Menus", "&Tools")},
                                      {"window", QT_TRANSLATE_NOOP("Menus", "&Window")},
                                      // Alt+H shows what is hidden.
                                      {"help", QT_TRANSLATE_NOOP("Menus", "Hel&p")}})
        new TopMenu(name, QCoreApplication::translate("Menus", title), bar);
}

std::vector<MenuCommand> commandsIn(const QMainWindow& window) {
    static const QRegularExpression commandName("^[a-z]+\\.");
    std::vector<MenuCommand> commands;
    collect(*window.menuBar(), {}, commands);
    for (QAction* action : window.findChildren<QAction*>(commandName))
        if (action->isVisible() &&
            std::ranges::none_of(commands, [&](const auto& each) { return each.action == action; }))
            commands.push_back(describe(*action, {}));
    return commands;
}

} // namespace raystage
