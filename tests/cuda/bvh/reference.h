#pragma once

#include "render/cpu/accelerator.h"
#include "tests/cuda/bvh/stage.h"

namespace raystage {

/// Holds our trees' answers against those of the CPU back end, which are Embree's.
class Comparison {
public:
    /// Points that are nearer than `rounding`, in metres, count as the same. The table must outlive it.
    Comparison(const ObjectTable& table, const kernel::BvhData& ours, float rounding);

    /// Checks the closest hit and any hit. Returns our closest hit.
    kernel::Hit<float> check(const kernel::Ray<float>& ray, float reach, std::uint32_t noise);

    std::size_t rays = 0, hits = 0;
    /// Rays with another answer, which Embree gives too once they are shifted by the rounding.
    std::size_t borderline = 0;
    /// Rays that meet two surfaces at one point, where either may win.
    std::size_t ties = 0;
    std::size_t failures = 0;
    std::string firstFailure;
    CountingTracer tracer;

private:
    kernel::Hit<float> expectedFor(const kernel::Ray<float>& ray, float reach, std::uint32_t noise) const;
    bool areAlike(const kernel::Ray<float>& ray, const kernel::Hit<float>& a, const kernel::Hit<float>& b) const;
    bool coincide(const kernel::Ray<float>& ray, const kernel::Hit<float>& found,
                  const kernel::Hit<float>& expected) const;
    bool isBorderline(const kernel::Ray<float>& ray, float reach, std::uint32_t noise,
                      const kernel::Hit<float>& found) const;

    Accelerator embree_{Accelerator::Use::Editing};
    kernel::SceneData scene_;
    float rounding_;
};

} // namespace raystage
