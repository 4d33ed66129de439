#pragma once

#include "gui/viewport/input/gesture.h"
#include "scenegraph/schema/property.h"

#include <memory>

namespace raystage {

class Document;
class Viewport;

/// The part, light or camera under a point, or its whole model; None if there is none.
Id pickAt(const Viewport& viewport, QPointF point, bool picksModels);

/// Shift adds the node or takes it away, and Ctrl takes it away.
void selectByClick(Document& document, Id node, Qt::KeyboardModifiers modifiers);

/// Widens the selection to the models that it has parts of.
void selectWholeModels(Document& document);

/// Selects what shows in a box. Shift adds it, and Ctrl takes it away.
std::unique_ptr<Gesture> makeBoxSelectGesture(Viewport& viewport, bool picksModels);

/// Draws the render region, and then calls `done`.
std::unique_ptr<Gesture> makeRegionGesture(Viewport& viewport, const std::function<void()>& done);

} // namespace raystage
