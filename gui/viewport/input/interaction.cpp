#include "gui/viewport/input/interaction.h"

#include "gui/viewport/input/axis_widget.h"
#include "gui/viewport/transform/transform_gesture.h"
#include "gui/viewport/viewport.h"

#include <QPainter>

// The tool, the gesture and what they draw. interaction_events.cpp has the mouse and the keys.
namespace raystage {

Interaction::Interaction(Viewport& viewport) : viewport_(viewport), pivot_(viewport.document()) {
    connect(&pivot_, &Pivot::measured, this, [this] { viewport_.update(); });
    connect(&viewport.document(), &Document::replaced, this, [this] {
        end(nullptr);
        leaveTool();
    });
}

void Interaction::setTool(Tool tool) {
    end(&Gesture::cancel);
    tool_ = tool;
    if (selects()) {
        selectingTool_ = tool;
        viewport_.unsetCursor();
    } else {
        viewport_.setCursor(Qt::CrossCursor);
        viewport_.setFocus();
    }
    viewport_.update();
    emit changed();
}

void Interaction::toggle(bool ToolSettings::* setting) {
    settings_.*setting = !(settings_.*setting);
    pivot_.setAtMiddle(settings_.pivotsAtMiddle);
    viewport_.update();
    emit changed();
}

void Interaction::startTransform(Operation operation) {
    if (viewport_.document().selection().empty())
        return;
    end(&Gesture::cancel);
    viewport_.activateWindow();
    viewport_.setFocus();
    // The click that confirms must not reach whatever the pointer has strayed over.
    viewport_.grabMouse(operation == Operation::Move ? Qt::SizeAllCursor : Qt::CrossCursor);
    isModal_ = true;
    begin(std::make_unique<TransformGesture>(viewport_, operation, std::nullopt), pointer_, {});
}

void Interaction::begin(std::unique_ptr<Gesture> gesture, std::optional<QPointF> start,
                        Qt::KeyboardModifiers modifiers) {
    viewport_.document().endGesture();
    gesture_ = std::move(gesture);
    if (const auto held = gesture_; held && start)
        held->follow(*start, modifiers);
    viewport_.update();
}

void Interaction::follow(Qt::KeyboardModifiers modifiers) {
    if (const auto held = gesture_; held && pointer_) {
        held->follow(*pointer_, modifiers);
        viewport_.update();
    }
}

void Interaction::end(void (Gesture::*ending)()) {
    press_.reset();
    if (std::exchange(isModal_, false))
        viewport_.releaseMouse();
    if (pointer_ && !viewport_.rect().contains(pointer_->toPoint()))
        pointer_.reset();
    if (const auto held = std::exchange(gesture_, nullptr)) {
        if (ending)
            (*held.*ending)();
        hovered_.reset();
        viewport_.update();
    }
}

QString Interaction::hint() const {
    if (QString own = gesture_ ? gesture_->hint() : QString(); !own.isEmpty())
        return own;
    switch (tool_) {
    case Tool::Focus:
        return tr("Click what the camera should focus on · Esc: done");
    case Tool::Highlight:
        return tr("Click or drag where the selected light's highlight should be · Esc: done");
    case Tool::Inspect:
        return tr("Click a pixel, then orbit to see its rays · Esc: done");
    case Tool::Region:
        return tr("Drag a box around the part to render · Esc: cancel");
    default:
        return {};
    }
}

std::optional<Gizmo> Interaction::gizmo() const {
    const Document& document = viewport_.document();
    if (tool_ == Tool::Select || !selects() || document.selection().empty())
        return std::nullopt;
    return Gizmo(toolOperation(), pivot_.frame(), settings_.isLocal, viewport_.lens());
}

void Interaction::hover(std::optional<QPointF> pointer) {
    const AxisWidget axes(viewport_.lens());
    const bool touchesAxes = (pointer && axes.contains(*pointer)) || (pointer_ && axes.contains(*pointer_));
    pointer_ = pointer;
    if (gesture_ || press_)
        return;
    const std::optional<Gizmo> shown = gizmo();
    const std::optional<Constraint> handle = shown && pointer ? shown->handleAt(*pointer) : std::nullopt;
    if (std::exchange(hovered_, handle) != handle || touchesAxes)
        viewport_.update();
}

void Interaction::paint(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    if (const std::optional<Gizmo> shown = isModal_ ? std::nullopt : gizmo())
        shown->paint(painter, hovered_);
    if (gesture_)
        gesture_->paint(painter);
    AxisWidget(viewport_.lens()).paint(painter, isModal_ ? std::nullopt : pointer_);
    if (const QString text = hint(); !text.isEmpty())
        drawCaption(painter, viewport_.rect() - QMargins(8, 8, 8, 8), Qt::AlignHCenter | Qt::AlignBottom, text);
}

} // namespace raystage
