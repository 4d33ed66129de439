#include "gui/shell/file_drop.h"

#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QMimeData>

namespace raystage {
namespace {

Paths filesIn(const QMimeData& data) {
    Paths files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            files.emplace_back(url.toLocalFile().toStdString());
    return files;
}

class DropFilter : public QObject {
public:
    DropFilter(QWidget& window, std::function<void(const Paths&)> dropped)
        : QObject(&window), dropped_(std::move(dropped)) {}

    bool eventFilter(QObject* watched, QEvent* event) override {
        const QEvent::Type type = event->type();
        if ((type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) || !isOurs(watched))
            return false;
        auto& drop = static_cast<QDropEvent&>(*event);
        const Paths files = filesIn(*drop.mimeData());
        if (files.empty())
            return false;
        // Never a move, after which a file manager would delete the file.
        drop.setDropAction(Qt::CopyAction);
        drop.accept();
        if (type == QEvent::Drop)
            dropped_(files);
        return true;
    }

private:
    bool isOurs(const QObject* watched) const {
        if (watched->property("takesFileDrops").toBool())
            return false;
        const QWidget* top = watched->isWidgetType() ? static_cast<const QWidget*>(watched)->window() : nullptr;
        return top == parent() || (qobject_cast<const QDockWidget*>(top) && top->parent() == parent());
    }

    std::function<void(const Paths&)> dropped_;
};

} // namespace

void acceptFileDrops(QWidget& window, const std::function<void(const Paths&)>& dropped) {
    window.setAcceptDrops(true);
    for (QDockWidget* dock : window.findChildren<QDockWidget*>())
        dock->setAcceptDrops(true);
    qApp->installEventFilter(new DropFilter(window, dropped));
}

} // namespace raystage
