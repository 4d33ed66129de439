#include "gui/output/claimed_keys.h"

#include <QKeyEvent>

namespace raystage {
namespace {

class KeyFilter : public QObject {
public:
    KeyFilter(QWidget& widget, std::map<int, std::function<void()>> commands)
        : QObject(&widget), commands_(std::move(commands)) {}

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
            return false;
        const auto* press = static_cast<QKeyEvent*>(event);
        const auto command = commands_.find(press->key());
        if (command == commands_.end() || press->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
            return false;
        event->accept();
        if (event->type() == QEvent::KeyPress)
            command->second();
        return true;
    }

private:
    std::map<int, std::function<void()>> commands_;
};

} // namespace

void claimKeys(QWidget& widget, std::map<int, std::function<void()>> commands) {
    widget.installEventFilter(new KeyFilter(widget, std::move(commands)));
}

} // namespace raystage
