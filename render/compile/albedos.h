#pragma once

#include "render/kernel/albedo_table.h"

namespace raystage {

/// The build integrates it from the kernels' own microfacet model: see write_albedos.cpp.
extern const kernel::AlbedoTable albedoTable;

} // namespace raystage
