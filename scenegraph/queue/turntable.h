#pragma once

#include "scenegraph/model/edit.h"

namespace raystage {

/// The frames that a list such as "1-120" or "3,5-10" names, each once and in order. Empty text names them all.
/// Throws unless each lies from 1 to `count`.
std::vector<int> parseFrames(const std::string& list, int count);

/// Turns what the scene's turntable turns to where it is in this frame. Frame 1 is the scene as it is.
Edits turnToFrame(const Scene& scene, int frame);

} // namespace raystage
