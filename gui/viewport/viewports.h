#pragma once

#include "gui/common/actions.h"
#include "gui/viewport/viewport.h"

#include <QPointer>

namespace raystage {

/// A command that acts on one viewport.
struct ViewCommand {
    ActionSpec spec;
    std::function<void(Viewport&)> run;
    std::function<bool(Viewport&)> isChecked; ///< empty if it is no toggle
    std::function<bool(Viewport&)> isEnabled; ///< empty for always
    QString help;
};

/// A window's viewports, and their commands. In a menu, a command acts on the viewport that was last used.
class Viewports : public QObject {
    Q_OBJECT
public:
    Viewports(Viewport& first, QObject* parent);

    void add(Viewport& viewport);
    /// The one last used, or the first while that is out of sight.
    Viewport& current() const;

    QAction* addCommand(QMenu* menu, const ViewCommand& command);
    /// The same command for one viewport's own tool bar; null if there is none of this name.
    QAction* makeButton(const QString& name, Viewport& viewport);

    /// Draws them in every viewport.
    void showRays(const std::shared_ptr<const RayDrawing>& rays);

signals:
    /// Something about one of them, or which is the current one.
    void changed();

private:
    struct Binding {
        ViewCommand command;
        QPointer<QAction> action;
        QPointer<Viewport> viewport; ///< null for the current one
    };

    void refresh();

    QList<QPointer<Viewport>> all_;
    QPointer<Viewport> lastUsed_;
    std::vector<Binding> bindings_;
    std::shared_ptr<const RayDrawing> rays_;
};

} // namespace raystage
