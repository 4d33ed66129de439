#include "gui/properties/field_guard.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace raystage {
namespace {

class Guard : public QObject {
public:
    explicit Guard(QWidget& input) : QObject(&input), input_(input) {
        if (input.focusPolicy() == Qt::WheelFocus)
            input.setFocusPolicy(Qt::StrongFocus);
        input.installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override {
        // Escape takes back typing, and must not stop a render as well.
        if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape &&
            isBeingTypedIn()) {
            event->accept();
            return true;
        }
        if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
            if (auto* line = qobject_cast<QLineEdit*>(&input_))
                while (line->isUndoAvailable())
                    line->undo();
        const bool passesBy = (event->type() == QEvent::Wheel && !input_.hasFocus()) ||
                              (event->type() == QEvent::ShortcutOverride && isForHistory(*event));
        if (passesBy)
            event->ignore();
        return passesBy;
    }

private:
    bool isForHistory(const QEvent& event) const {
        const auto& key = static_cast<const QKeyEvent&>(event);
        return (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo)) && !isBeingTypedIn();
    }

    bool isBeingTypedIn() const {
        const auto* line = qobject_cast<QLineEdit*>(&input_);
        line = line ? line : input_.findChild<QLineEdit*>();
        return line && line->isModified();
    }

    QWidget& input_;
};

} // namespace

void guardField(QWidget* field) {
    if (field->focusPolicy() != Qt::NoFocus)
        new Guard(*field);
    else
        for (QWidget* input : field->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            guardField(input);
}

} // namespace raystage
