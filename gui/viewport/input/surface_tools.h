#pragma once

#include "gui/viewport/input/gesture.h"

#include <memory>

// Tools that act on the surface under the pointer, for as long as the button is down.
namespace raystage {

class Viewport;

/// Focuses the selected cameras, or else the active one, and gives them depth of field.
std::unique_ptr<Gesture> makeFocusGesture(Viewport& viewport);

/// Puts each selected light where the surface mirrors it towards the eye, as far away as it was, and aims it.
std::unique_ptr<Gesture> makeHighlightGesture(Viewport& viewport);

} // namespace raystage
