#pragma once

#include "plugins/host/runs.h"

namespace raystage {

/// Makes the meshes anew of those nodes that came from this generator. Each keeps the options that are not changed,
/// unless the generator no longer takes them.
CommandResult regenerate(const Plugin& generator, const OptionChanges& changes, const Scene& scene,
                         const std::vector<Id>& nodes, const std::stop_token& stop = {});

} // namespace raystage
