#pragma once

#include "render/engine/pieces/piece.h"

namespace CLI {
class App;
}

namespace raystage {

/// The options of `render` that ask for a part of each picture.
class PortionOptions {
public:
    void addTo(CLI::App& command);

    /// Throws unless such a file can hold what is asked for.
    void check(const std::filesystem::path& output) const;

    /// For a picture: the scene, cropped to the region if there is one.
    Scene cropped(const Scene& scene) const;
    /// For a piece: with neither option, all of the picture.
    Portion portionIn(const Entity& settings, bool sharesSamples) const;

private:
    std::optional<Region> region_;
    std::optional<Share> share_;
};

} // namespace raystage
