#pragma once

#include "render/compile/compiled_scene.h"
#include "render/cpu/accelerator.h"
#include "render/engine/convergence.h"

namespace raystage {

/// Joins a compiled scene, its accelerator and the kernels, and adds passes to a film. Works in the caller's arena.
class Renderer {
public:
    /// What a picture needs beyond its colours.
    struct Extras {
        bool guides = false, passes = false;
    };

    explicit Renderer(Accelerator::Use use);

    /// `start` must follow, unless the change leaves the samples so far as they are.
    void setScene(const Scene& scene, const std::stop_token& stop);
    /// Begins with an empty film.
    void start(const Shot& shot, Extras extras);

    /// Called from any thread after each tile, with the samples that it took or was spared. Returns whether to go on.
    using AfterTile = std::function<bool(std::uint64_t samples)>;
    /// Adds this many samples to each pixel that has not converged, and returns whether every tile was done. After a
    /// pass that was not, the film can be developed but not added to.
    bool addPass(int samples, const AfterTile& afterTile, const Convergence* convergence = nullptr,
                 const Region* only = nullptr);

    int samples() const { return samples_; }
    const Film& film() const { return film_; }
    /// The film, developed over the backdrop.
    Picture picture(const std::stop_token& stop = {}) const { return withBackdrop(film_.develop(stop)); }
    Picture denoisedPicture(const std::stop_token& stop) const { return withBackdrop(film_.developDenoised(stop)); }
    Warnings warnings() const { return compiled_.warnings(); }

    const kernel::KernelModule& kernels() const { return kernels_; }
    const kernel::SceneData& data() const { return data_; }
    /// For another shot of the scene than the one that was started.
    kernel::SceneData dataFor(const Shot& shot);
    kernel::Trees trees() const { return accelerator_.trees(); }
    const ObjectTable& objects() const { return compiled_.objects(); }
    /// Stops early, and returns false, once `work` does.
    bool forEachTile(std::uint32_t side, const std::function<bool(const kernel::Tile&)>& work) const;

private:
    float openness(kernel::SceneData probe) const;
    Picture withBackdrop(Picture picture) const;

    const kernel::KernelModule& kernels_;
    CompiledScene compiled_;
    Accelerator accelerator_;
    std::uint64_t builtVersion_ = 0;
    kernel::SceneData data_{};
    Film film_;
    int samples_ = 0;
};

} // namespace raystage
