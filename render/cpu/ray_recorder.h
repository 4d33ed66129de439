#pragma once

#include "render/cpu/kernel_module.h"

#include <vector>

namespace raystage::kernel {

struct RecordedRay {
    enum class Kind { Camera, Reflection, Refraction, Diffuse, CutOut, Shadow };
    Kind kind;
    int depth;
    Ray<float> ray;
    float length;
    uint32_t part = noPart;
    Float3 normal{}, contribution{};
    bool isBlocked = false;
};

/// Runs the tracer's own stages on one sample of the tile's first pixel, and notes each ray that they trace.
std::vector<RecordedRay> recordRays(const Tile& tile, uint32_t sample);

} // namespace raystage::kernel
