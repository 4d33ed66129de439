#pragma once

#include "gui/document/asset_watcher.h"

namespace raystage {

/// The scene as the viewport traces it: images that changed on disk are read again, and missing ones show in magenta.
Scene withCurrentImages(const Scene& scene, const AssetWatcher& assets);

} // namespace raystage
