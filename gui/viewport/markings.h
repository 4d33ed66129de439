#pragma once

class QPainter;

namespace raystage {

class Viewport;

/// The camera's frame, the render region, the view's name, and the invitation of an empty scene.
void paintMarkings(QPainter& painter, Viewport& viewport);

} // namespace raystage
