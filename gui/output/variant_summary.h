#pragma once

#include "gui/output/variant_keeper.h"

// What the user is told of the variants. Each costs the size of the scene, so it is for a worker.
namespace raystage {

/// A sentence on the variants' materials that differ from those in `captured`; empty if none does.
QString describeChanges(const Scene& scene, const Scene& captured);

/// A sentence on the assignments and the hiding that showing a variant would take back; empty if there are none.
QString describeUncaptured(const Scene& scene);

VariantKeeper::Summary summarise(const Scene& scene, const Scene& captured);

} // namespace raystage
