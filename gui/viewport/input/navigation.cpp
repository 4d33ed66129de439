#include "gui/viewport/input/navigation.h"

#include "gui/viewport/viewport.h"

#include <QWheelEvent>

#include <cmath>

namespace raystage {
namespace {

constexpr double degreesPerPixel = 0.4, zoomPerPixel = 0.005, zoomPerNotch = 1.15;

void navigate(Viewport& viewport, QPointF moved, Qt::KeyboardModifiers modifiers) {
    if (moved.isNull())
        return;
    viewport.navigator().move([&](Orbit& orbit) {
        if (modifiers & Qt::ControlModifier)
            orbit.zoom(std::exp(moved.y() * zoomPerPixel));
        else if (modifiers & Qt::ShiftModifier)
            orbit.pan(glm::dvec2(-moved.x(), moved.y()) / double(viewport.height()));
        else
            orbit.turn(glm::dvec2(-moved.x(), moved.y()) * degreesPerPixel);
    });
}

class NavigationGesture : public Gesture {
public:
    NavigationGesture(Viewport& viewport, Qt::KeyboardModifiers modifiers)
        : viewport_(viewport), modifiers_(modifiers) {}

    void follow(QPointF pointer, Qt::KeyboardModifiers) override {
        navigate(viewport_, pointer - last_.value_or(pointer), modifiers_);
        last_ = pointer;
    }

    // With a locked camera, it was an edit.
    void confirm() override { viewport_.document().endGesture(); }
    void cancel() override { confirm(); }

private:
    Viewport& viewport_;
    Qt::KeyboardModifiers modifiers_;
    std::optional<QPointF> last_;
};

} // namespace

std::unique_ptr<Gesture> makeNavigationGesture(Viewport& viewport, Qt::KeyboardModifiers modifiers) {
    return std::make_unique<NavigationGesture>(viewport, modifiers);
}

void navigateByScrolling(Viewport& viewport, const QWheelEvent& event) {
    if (event.deviceType() == QInputDevice::DeviceType::TouchPad || event.phase() != Qt::NoScrollPhase) {
        const QPointF moved = event.pixelDelta().isNull() ? QPointF(event.angleDelta()) / 4 : event.pixelDelta();
        // Scrolling up zooms in, as a wheel does.
        navigate(viewport, event.modifiers() & Qt::ControlModifier ? -moved : moved, event.modifiers());
    } else if (const double notches = event.angleDelta().y() / double(QWheelEvent::DefaultDeltasPerStep);
               notches != 0) {
        viewport.navigator().move([&](Orbit& orbit) { orbit.zoom(std::pow(zoomPerNotch, -notches)); });
    }
}

} // namespace raystage
