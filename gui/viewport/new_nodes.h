#pragma once

#include "gui/document/document.h"
#include "gui/viewport/orbit.h"
#include "gui/viewport/presentation.h"

namespace raystage {

/// Adds a primitive, a light or a group to suit what is in view, and selects it. A primitive stands on a free part of
/// the floor; a light is aimed at the pivot, and is as strong as its distance calls for.
void addNode(Document& document, Kind kind, const Orbit& orbit, const Presentation& shown);

} // namespace raystage
