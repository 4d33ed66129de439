#include "gui/shell/menus.h"

#include <QCoreApplication>
#include <QMenuBar>
#include <QRegularExpression>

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

void collect(const QWidget& menu, const QStringList& path, std::vector<MenuCommand>& commands) {
    for (QAction* action : menu.actions()) {
        if (action->isSeparator() || !action->isVisible())
            continue;
        if (QMenu* submenu = action->menu()) {
            emit submenu->aboutToShow(); // some are filled only then
            collect(*submenu, path + QStringList{plainTextOf(*action)}, commands);
            continue;
        }
        QStringList keys;
        for (const QKeySequence& shortcut : action->shortcuts())
            keys << shortcut.toString(QKeySequence::NativeText);
        commands.push_back({action, path.join(" › "), plainTextOf(*action), keys.join("   ")});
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

std::vector<MenuCommand> commandsIn(const QMenuBar& bar) {
    std::vector<MenuCommand> commands;
    collect(bar, {}, commands);
    return commands;
}

} // namespace raystage
