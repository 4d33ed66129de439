#pragma once

#include "render/kernel/albedo_table.h"

namespace raystage {

/// Integrated from the kernels' own microfacet model when it is first needed.
const kernel::AlbedoTable& albedoTable();

} // namespace raystage
