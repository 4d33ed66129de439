#pragma once

#include "scenegraph/model/edit.h"

#include <map>

namespace raystage {

/// What a variant says, in a form that is easy to work on.
struct Overrides {
    std::map<Id, std::vector<Id>> materials; ///< of each shape's first slots
    std::map<Id, bool> visibility;

    /// Takes over all that `others` says.
    void overlay(const Overrides& others);
    /// Takes over only what this has no word on.
    void fillFrom(const Overrides& others);

    bool operator==(const Overrides&) const = default;
};

/// Nodes that are gone are left out, and a material that is gone counts as none.
Overrides overridesOf(const Scene& scene, const Entity& variant);

/// How these nodes look now. Cameras are left out.
Overrides appearanceOf(const Scene& scene, const std::vector<const Entity*>& nodes);

/// Makes a variant say this.
Edits storeOverrides(Id variant, const Overrides& overrides);

/// Runs `change` on each variant's overrides, and stores those that it changes.
Edits changeVariants(const Scene& scene, const std::function<void(Id, Overrides&)>& change);

/// Makes the scene look so. There are no edits if it does already.
Edits applyOverrides(const Scene& scene, const Overrides& overrides);

} // namespace raystage
