#pragma once

#include "gui/document/asset_watcher.h"

namespace raystage {

/// The scene as the viewport traces it: images that changed on disk are read again, and missing ones show in magenta.
class CurrentImages {
public:
    explicit CurrentImages(const AssetWatcher& assets) : assets_(assets) {}

    /// The materials are gone through again only if one of them has changed, or after `forget`.
    Scene applyTo(const Scene& scene);
    void forget() { last_.reset(); }

private:
    const AssetWatcher& assets_;
    std::optional<Scene> last_;
    Edits edits_;
};

} // namespace raystage
