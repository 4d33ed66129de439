#include "gui/shell/command_list.h"

#include "gui/common/word_search.h"
#include "gui/shell/menus.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QTreeWidget>

#include <algorithm>

namespace raystage {
namespace {

QTreeWidget* makeList(const QString& name) {
    auto* list = new QTreeWidget;
    list->setObjectName(name);
    list->setHeaderLabels({QObject::tr("Command"), QObject::tr("Menu"), QObject::tr("Shortcut")});
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    return list;
}

QTreeWidgetItem* addRow(QTreeWidget& list, const MenuCommand& command) {
    auto* row = new QTreeWidgetItem(&list, {command.text, command.path, command.shortcuts});
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    row->setIcon(0, command.action->icon().isNull() ? blank : command.action->icon());
    row->setForeground(1, list.palette().placeholderText());
    return row;
}

class CommandSearch : public QFrame {
public:
    explicit CommandSearch(QMainWindow& window) : QFrame(&window, Qt::Popup), commands_(commandsIn(window)) {
        setObjectName("commandSearch");
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(StyledPanel);
        words_->setObjectName("commandWords");
        words_->setPlaceholderText(QObject::tr("Search for a command"));
        words_->setTextMargins(4, 4, 4, 4);
        list_->setHeaderHidden(true);
        list_->setFocusPolicy(Qt::NoFocus);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(words_);
        layout->addWidget(list_);
        connect(words_, &QLineEdit::textChanged, this, &CommandSearch::list);
        connect(words_, &QLineEdit::returnPressed, this, [this] { run(list_->currentItem()); });
        connect(list_, &QTreeWidget::itemClicked, this, &CommandSearch::run);
        resize(600, 380);
        move(window.mapToGlobal(QPoint((window.width() - width()) / 2, window.height() / 8)));
        list();
        words_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int step = (event->key() == Qt::Key_Down) - (event->key() == Qt::Key_Up);
        if (step == 0)
            return QFrame::keyPressEvent(event);
        QTreeWidgetItem* next = list_->topLevelItem(list_->currentIndex().row() + step);
        if (next && !next->isDisabled())
            list_->setCurrentItem(next);
    }

private:
    void list() {
        const QString typed = words_->text().simplified();
        found_.clear();
        std::ranges::copy_if(commands_, std::back_inserter(found_), [&](const MenuCommand& command) {
            return command.action && matchesSearch(command.path + ' ' + command.text, typed);
        });
        std::ranges::stable_sort(found_, {}, [&](const MenuCommand& command) {
            return std::tuple(!command.action->isEnabled(), command.text.compare(typed, Qt::CaseInsensitive) != 0,
                              !command.text.startsWith(typed, Qt::CaseInsensitive),
                              !command.text.contains(typed, Qt::CaseInsensitive));
        });
        list_->clear();
        for (const MenuCommand& command : found_)
            addRow(*list_, command)->setDisabled(!command.action->isEnabled());
        if (!found_.empty() && found_.front().action->isEnabled())
            list_->setCurrentItem(list_->topLevelItem(0));
    }

    void run(QTreeWidgetItem* row) {
        QAction* action = row && !row->isDisabled() ? found_[list_->indexOfTopLevelItem(row)].action.get() : nullptr;
        if (!action)
            return;
        close();
        // Once the keyboard is back with the window, which the command may want to take it from.
        QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
    }

    std::vector<MenuCommand> commands_, found_;
    QLineEdit* words_ = new QLineEdit;
    QTreeWidget* list_ = makeList("commandList");
};

} // namespace

void showCommandSearch(QMainWindow& window) {
    (new CommandSearch(window))->show();
}

void showShortcuts(QMainWindow& window) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Keyboard Shortcuts"));
    QTreeWidget* list = makeList("shortcutList");
    list->setAlternatingRowColors(true);
    for (const MenuCommand& command : commandsIn(window))
        if (!command.shortcuts.isEmpty())
            addRow(*list, command);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(list);
    layout->addWidget(buttons);
    dialog->resize(620, 600);
    dialog->show();
}

} // namespace raystage
