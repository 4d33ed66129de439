#pragma once

#include "render/compile/light_tree.h"
#include "render/cpu/kernel_module.h"
#include "render/engine/survey/casters.h"

#include <optional>
#include <stop_token>

namespace raystage {

/// A quick look at how light gets around in a picture, before it is sampled: which lights reach each part of the
/// scene, and how many photons pay. It changes only where samples go, so a poor one costs time and not accuracy. The
/// exception is the caustics of lights with no size, which only photons find.
class Survey {
public:
    struct Subject {
        const kernel::KernelModule& kernels;
        kernel::Trees trees;
        const kernel::SceneData& scene;
        std::span<const kernel::Part> parts;
        const LightTree& lights;
    };

    static bool pays(const kernel::SceneData& scene, int samples);

    /// Takes a few percent of the time of `samples` in each pixel. It looks at the whole picture, so that all regions
    /// of it get the same survey. Throws Cancelled after a stop.
    Survey(const Subject& subject, int samples, const std::stop_token& stop);

    /// Leaves the number of photons as none.
    void applyTo(kernel::SceneData& scene) const;
    /// Sets the photons of a pass that gives so many pixels so many samples.
    void planPass(kernel::SceneData& scene, double pixels, int samples) const;

private:
    class Surveyor;

    std::vector<kernel::Zone> zones_;
    std::vector<kernel::ZoneFoci<float>> foci_;
    std::vector<kernel::ZoneSplit> splits_;
    std::optional<float> patience_;
    std::optional<Casters> casters_;
    double photonsPerPath_ = 0;
};

} // namespace raystage
