#include "gui/properties/number_box.h"

#include "gui/common/actions.h"

#include <QApplication>
#include <QLineEdit>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

// Dragging a number. number_box.cpp has typing and stepping.
namespace raystage {

bool NumberBox::eventFilter(QObject* watched, QEvent* event) {
    if (scrub_)
        return filterScrubbing(*event);
    const bool isPress = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    const auto* press = isPress ? static_cast<QMouseEvent*>(event) : nullptr;
    if (!press || press->button() != Qt::LeftButton || hasFocus() || !isEnabled())
        return QAbstractSpinBox::eventFilter(watched, event);
    finishTyping();
    scrub_ = {value_, stepSizeAt(value_.value_or(0)), press->globalPosition().x()};
    setFocus(Qt::MouseFocusReason);
    lineEdit()->setCursor(Qt::SizeHorCursor);
    return true;
}

bool NumberBox::filterScrubbing(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseMove:
        scrubTo(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonRelease:
        endScrub(static_cast<QMouseEvent&>(event).button() == Qt::RightButton);
        break;
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent&>(event).key() == Qt::Key_Escape)
            endScrub(true);
        break;
    case QEvent::ShortcutOverride:
    case QEvent::MouseButtonPress:
    case QEvent::ContextMenu:
        break;
    default:
        return false;
    }
    event.accept();
    return true;
}

void NumberBox::scrubTo(const QMouseEvent& event) {
    if (!scrub_)
        return;
    Scrub& scrub = *scrub_;
    const double pixels = event.globalPosition().x() - scrub.lastX;
    if (!scrub.isDrag && std::abs(pixels) < QApplication::startDragDistance() / 2.0)
        return;
    scrub.isDrag = true;
    scrub.lastX += pixels;

    const bool isFine = event.modifiers().testFlag(Qt::ShiftModifier);
    const double stepsPerPixel = (property_.unit == "m" ? 0.1 : 0.5) * (isFine ? 0.1 : 1);
    const double origin = scrub.origin.value_or(0);
    scrub.travelled += pixels * stepsPerPixel * scrub.stepSize;
    if (scrub.origin) // so that turning back at a limit takes effect at once
        scrub.travelled = std::clamp(scrub.travelled, property_.minimum - origin, property_.maximum - origin);

    const bool snaps = event.modifiers().testFlag(Qt::ControlModifier);
    const double finest = property_.type == Type::Integer ? 1 : scrub.stepSize / (isFine ? 100 : 10);
    const double grain = snaps ? scrub.stepSize * 10 : finest;
    const double reached = tidied(std::round((origin + scrub.travelled) / grain) * grain, grain);
    if (scrub.origin)
        propose(std::abs(scrub.travelled) < finest / 2 && !snaps ? origin : reached);
    else if (reached != scrub.applied)
        emit shifted(reached - std::exchange(scrub.applied, reached));
}

void NumberBox::endScrub(bool isCancelled) {
    const bool wasDrag = scrub_ && scrub_->isDrag;
    scrub_.reset();
    if (isCancelled)
        emit gestureCancelled();
    if (wasDrag || isCancelled)
        return clearFocus(); // which ends the gesture, and gives the letter keys back to the shortcuts
    lineEdit()->setCursor(Qt::IBeamCursor);
    selectAll();
}

} // namespace raystage
