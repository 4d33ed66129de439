#pragma once

namespace raystage {

class Viewport;

/// Has its mode, its sample cap and where it looks from saved with the scene, and takes them up again on opening.
void keepViewWithScene(Viewport& viewport);

} // namespace raystage
