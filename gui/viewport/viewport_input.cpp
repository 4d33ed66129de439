#include "gui/viewport/viewport.h"

#include <QApplication>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace raystage {
namespace {

constexpr double degreesPerPixel = 0.4, zoomPerPixel = 0.005, zoomPerNotch = 1.15;

} // namespace

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (!press_ || event->buttons() == event->button())
        press_ = {event->button(), event->modifiers(), event->position()};
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    if (!press_)
        return;
    const QPointF moved = event->position() - press_->last;
    if (!press_->isDrag && moved.manhattanLength() < QApplication::startDragDistance() / 2.0)
        return;
    press_->isDrag = true;
    press_->last = event->position();
    const Press press = *press_;
    navigator_.move([&](Orbit& orbit) {
        if (press.modifiers & Qt::ControlModifier)
            orbit.zoom(std::exp(moved.y() * zoomPerPixel));
        else if (press.modifiers & Qt::ShiftModifier || press.button == Qt::RightButton)
            orbit.pan(glm::dvec2(-moved.x(), moved.y()) / double(height()));
        else
            orbit.turn(glm::dvec2(-moved.x(), moved.y()) * degreesPerPixel);
    });
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (!press_ || press_->button != event->button())
        return;
    if (!press_->isDrag && event->button() == Qt::LeftButton)
        pick(event->position(), event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
    press_.reset();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (const double notches = event->angleDelta().y() / double(QWheelEvent::DefaultDeltasPerStep); notches != 0)
        navigator_.move([&](Orbit& orbit) { orbit.zoom(std::pow(zoomPerNotch, -notches)); });
}

std::pair<Id, std::size_t> Viewport::slotAt(QPointF position) const {
    if (!shown_.frame || !rect().contains(position.toPoint()))
        return {Id::None, 0};
    const ViewFrame& frame = *shown_.frame;
    const auto pixelOf = [](double share, int size) { return std::size_t(std::clamp(int(share * size), 0, size - 1)); };
    const std::size_t pixel =
        pixelOf(position.y() / height(), frame.height) * frame.width + pixelOf(position.x() / width(), frame.width);
    return {frame.surfaces->nodes[pixel], frame.surfaces->materialSlots[pixel]};
}

void Viewport::pick(QPointF position, bool extendsSelection) {
    const Id node =
        shown_.nodeAt({position.x() / width() * shown_.image.width(), position.y() / height() * shown_.image.height()});
    std::vector<Id> selection = extendsSelection ? document_.selection() : std::vector<Id>();
    if (std::erase(selection, node) == 0)
        selection.push_back(node);
    document_.select(selection);
}

} // namespace raystage
