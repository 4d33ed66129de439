#pragma once

#include "gui/viewport/input/gesture.h"
#include "gui/viewport/transform/gizmo.h"

class QKeyEvent;
class QMouseEvent;

namespace raystage {

class Viewport;

/// What the left button does. Those up to `Scale` also select; Esc leaves the others.
enum class Tool { Select, Move, Rotate, Scale, Focus, Highlight, Inspect, Region };

struct ToolSettings {
    bool isLocal = false, snaps = false, picksModels = false, pivotsAtMiddle = false;
};

/// Turns a viewport's mouse and key events into clicks and gestures.
class Interaction : public QObject {
    Q_OBJECT
public:
    explicit Interaction(Viewport& viewport);

    Tool tool() const { return tool_; }
    void setTool(Tool tool);
    /// Goes back to the last tool that selects.
    void leaveTool() { setTool(selectingTool_); }
    const ToolSettings& settings() const { return settings_; }
    void toggle(bool ToolSettings::* setting);

    /// The selection follows the pointer, with no button held, until a click or a key ends it.
    void startTransform(Operation operation);
    bool hasPointer() const { return pointer_.has_value(); }
    /// What the gesture or the tool expects next; empty if that needs no saying.
    QString hint() const;
    const Pivot& pivot() const { return pivot_; }
    /// The one that is shown.
    std::optional<Gizmo> gizmo() const;

    /// Returns whether the event is used up.
    bool handle(QEvent& event);
    void paint(QPainter& painter) const;

signals:
    /// The tool or a setting.
    void changed();
    void used();
    void menuWanted(QPoint onScreen);
    void pixelPicked(QPointF position);

private:
    /// A press becomes a drag once it has moved far enough, and is a click otherwise.
    struct Press {
        Qt::MouseButton button;
        Qt::KeyboardModifiers modifiers;
        QPointF position;
        bool isDouble = false;
    };

    bool selects() const { return tool_ <= Tool::Scale; }
    Operation toolOperation() const { return Operation(int(tool_) - int(Tool::Move)); }
    bool isForTool(const Press& press) const;
    bool wants(const QKeyEvent& event) const;
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void pressKey(const QKeyEvent& event);
    void click(const Press& press);
    std::unique_ptr<Gesture> gestureFor(const Press& press);
    void begin(std::unique_ptr<Gesture> gesture, std::optional<QPointF> start, Qt::KeyboardModifiers modifiers);
    void follow(Qt::KeyboardModifiers modifiers);
    /// `ending` may be null.
    void end(void (Gesture::*ending)());
    void hover(std::optional<QPointF> pointer);

    Viewport& viewport_;
    Tool tool_ = Tool::Move, selectingTool_ = Tool::Move;
    ToolSettings settings_;
    std::optional<Press> press_;
    std::optional<QPointF> pointer_;
    std::optional<Constraint> hovered_;
    std::shared_ptr<Gesture> gesture_; ///< shared, as a dialog that a call into it opens can end it
    bool isModal_ = false;
    std::vector<Id> selectionBeforeClick_;
    Pivot pivot_;
};

} // namespace raystage
