#pragma once

#include "gui/viewport/input/gesture.h"

#include <memory>

class QWheelEvent;

namespace raystage {

class Viewport;

/// Orbits; with Shift it pans, and with Ctrl it zooms.
std::unique_ptr<Gesture> makeNavigationGesture(Viewport& viewport, Qt::KeyboardModifiers modifiers);

/// A wheel zooms. Two fingers on a trackpad do what a middle drag does.
void navigateByScrolling(Viewport& viewport, const QWheelEvent& event);

} // namespace raystage
