#pragma once

#include "render/cuda/photon_stages.h"

namespace raystage::cuda {

/// What one thread of a stage does, on a GPU or on the host.
template <Stage Which>
KERNEL void runThread(const Launch& launch, uint32_t thread) {
    if constexpr (Which == Stage::Clear)
        launch.sums.clear(thread);
    else if constexpr (Which == Stage::Start)
        start(launch, thread);
    else if constexpr (Which == Stage::Trace || Which == Stage::TraceWithHoles)
        trace<Which == Stage::TraceWithHoles>(launch, thread);
    else if constexpr (Which == Stage::Solid || Which == Stage::Whitted || Which == Stage::Arrive)
        receive<Which>(launch, thread);
    else if constexpr (Which == Stage::Shadows || Which == Stage::ShadowsWithHoles)
        testShadow<Which == Stage::ShadowsWithHoles>(launch, thread);
    else if constexpr (Which == Stage::Resolve)
        launch.values[thread] = launch.sums[thread];
    else if constexpr (Which == Stage::FindParts)
        findPart(launch, thread);
    else if constexpr (Which == Stage::StartPhotons)
        startPhoton(launch, thread);
    else if constexpr (Which == Stage::LandPhotons)
        landPhoton(launch, thread);
    else if constexpr (Which == Stage::ShadePhotons)
        shadePhoton(launch, thread);
    else if constexpr (Which == Stage::Splats)
        splat(launch, thread);
    else if constexpr (Which == Stage::AddSplats)
        addSplats(launch, thread);
    else
        shadeQueued<static_cast<kernel::ShadingKind>(uint32_t(Which) - uint32_t(Stage::ShadeOpaque))>(launch, thread);
}

} // namespace raystage::cuda
