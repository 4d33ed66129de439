#include "gui/viewport/input/interaction.h"

#include "gui/viewport/input/axis_widget.h"
#include "gui/viewport/input/navigation.h"
#include "gui/viewport/input/picking.h"
#include "gui/viewport/input/surface_tools.h"
#include "gui/viewport/transform/selection.h"
#include "gui/viewport/transform/transform_gesture.h"
#include "gui/viewport/viewport.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPointer>

#include <cmath>

namespace raystage {

bool Interaction::handle(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::Wheel:
        emit used();
        if (!gesture_)
            navigateByScrolling(viewport_, static_cast<QWheelEvent&>(event));
        return true;
    case QEvent::NativeGesture:
        emit used();
        if (const auto& pinch = static_cast<QNativeGestureEvent&>(event);
            !gesture_ && pinch.gestureType() == Qt::ZoomNativeGesture)
            viewport_.navigator().move([&](Orbit& orbit) { orbit.zoom(std::exp(-pinch.value())); });
        return true;
    case QEvent::ShortcutOverride:
        event.setAccepted(wants(static_cast<QKeyEvent&>(event)));
        return event.isAccepted();
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        if (!wants(static_cast<QKeyEvent&>(event)))
            return false;
        pressKey(static_cast<QKeyEvent&>(event));
        return true;
    case QEvent::FocusOut:
    case QEvent::Hide:
        end(&Gesture::cancel);
        return false;
    case QEvent::Leave:
        if (!gesture_)
            hover(std::nullopt);
        return false;
    default:
        return false;
    }
}

/// A gesture takes every key, so that no command runs in the middle of it.
bool Interaction::wants(const QKeyEvent& event) const {
    return gesture_ || (!selects() && event.key() == Qt::Key_Escape);
}

void Interaction::pressKey(const QKeyEvent& event) {
    const int key = event.key();
    const bool isDown = event.type() == QEvent::KeyPress;
    if (key == Qt::Key_Control)
        return follow(event.modifiers().setFlag(Qt::ControlModifier, isDown));
    if (!isDown)
        return;
    const auto held = gesture_;
    if (!held)
        leaveTool();
    else if (key == Qt::Key_Escape)
        end(&Gesture::cancel);
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)
        end(&Gesture::confirm);
    else
        held->type(key, event.modifiers());
    viewport_.update();
}

bool Interaction::isForTool(const Press& press) const {
    return press.button == Qt::LeftButton && !press.modifiers.testFlag(Qt::AltModifier) &&
           !AxisWidget(viewport_.lens()).contains(press.position);
}

void Interaction::press(const QMouseEvent& event) {
    emit used();
    pointer_ = event.position();
    if (gesture_ && event.button() == Qt::RightButton)
        return end(&Gesture::cancel);
    if (isModal_ && event.button() == Qt::LeftButton)
        return end(&Gesture::confirm);
    if (isModal_ || event.buttons() != event.button())
        return;
    // One is left only if its release went elsewhere.
    end(&Gesture::confirm);
    const Press press{event.button(), event.modifiers(), event.position(), event.type() == QEvent::MouseButtonDblClick};
    press_ = press;
    if (isForTool(press) && (tool_ == Tool::Focus || tool_ == Tool::Highlight))
        begin((tool_ == Tool::Focus ? makeFocusGesture : makeHighlightGesture)(viewport_), press.position, {});
}

void Interaction::move(const QMouseEvent& event) {
    hover(event.position());
    if (press_ && !gesture_ &&
        (event.position() - press_->position).manhattanLength() >= QApplication::startDragDistance() / 2.0) {
        const Press press = *press_;
        begin(gestureFor(press), press.position, press.modifiers);
    }
    follow(event.modifiers());
}

void Interaction::release(const QMouseEvent& event) {
    if (!press_ || press_->button != event.button())
        return;
    const Press press = *press_;
    const bool isClick = !gesture_;
    end(&Gesture::confirm);
    if (isClick)
        click(press);
}

std::unique_ptr<Gesture> Interaction::gestureFor(const Press& press) {
    // There is nothing else to drag for with the inspector, and orbiting is what comes next.
    if (!isForTool(press) || tool_ == Tool::Inspect)
        return makeNavigationGesture(viewport_, press.button == Qt::RightButton ? Qt::ShiftModifier : press.modifiers);
    if (tool_ == Tool::Region)
        return makeRegionGesture(viewport_, [this] { leaveTool(); });
    if (const std::optional<Gizmo> shown = gizmo())
        if (const std::optional<Constraint> handle = shown->handleAt(press.position))
            return std::make_unique<TransformGesture>(viewport_, toolOperation(), handle);
    return makeBoxSelectGesture(viewport_, settings_.picksModels);
}

void Interaction::click(const Press& press) {
    Document& document = viewport_.document();
    // A double click picks the other way: the whole model in place of a part, or the reverse.
    const Id node = pickAt(viewport_, press.position, settings_.picksModels != press.isDouble);
    if (press.button == Qt::RightButton) {
        document.inTurn([&document, node] {
            if (node != Id::None && highestSelected(document.scene(), document.selection(), node) == Id::None)
                document.select({node});
        });
        pointer_.reset();
        emit menuWanted(viewport_.mapToGlobal(press.position.toPoint()));
    } else if (const auto side = AxisWidget(viewport_.lens()).sideAt(press.position)) {
        viewport_.navigator().lookFrom(*side, true);
    } else if (isForTool(press) && tool_ == Tool::Inspect) {
        emit pixelPicked(press.position);
    } else if (isForTool(press) && selects()) {
        document.inTurn([self = QPointer(this), &document, node, press] {
            if (!self)
                return;
            if (press.isDouble && press.modifiers != Qt::NoModifier)
                document.select(self->selectionBeforeClick_);
            self->selectionBeforeClick_ = document.selection();
            selectByClick(document, node, press.modifiers);
        });
    }
}

} // namespace raystage
