#pragma once

#include "scenegraph/model/edit.h"

// Materials that were assigned, and nodes that were hidden or shown, since the current variant was shown or captured.
// With no current variant, only what all variants agree on can be known to have changed.
namespace raystage {

/// The nodes with such a change, which showing a variant would take back.
std::vector<Id> uncapturedNodes(const Scene& scene);

/// Makes those changes in every variant. Other slots of the same shapes stay as each variant has them.
Edits captureInAllVariants(const Scene& scene);

} // namespace raystage
