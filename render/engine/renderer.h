#pragma once

#include "render/compile/compiled_scene.h"
#include "render/cpu/accelerator.h"
#include "render/engine/film.h"
#include "render/engine/view_session.h"

namespace raystage {

/// The samples per pixel that the scene's settings ask for in this mode.
int targetSamples(const Scene& scene, Mode mode);

/// Joins a compiled scene, its accelerator and the kernels, and adds passes to a film. Works in the caller's arena.
class Renderer {
public:
    explicit Renderer(Accelerator::Use use);

    /// `start` must follow, unless the change leaves the samples so far as they are.
    void setScene(const Scene& scene, const std::stop_token& stop);
    /// Begins with an empty film.
    void start(const Shot& shot);

    /// Called from any thread after each tile, with the samples that it took. Returns whether to go on.
    using AfterTile = std::function<bool(std::uint64_t samples)>;
    /// Adds this many samples to each pixel, and returns whether every tile was done. After a pass that was not, the
    /// film can be developed but not added to.
    bool addPass(int samples, const AfterTile& afterTile);

    int samples() const { return samples_; }
    Picture picture() const { return film_.develop(); }
    SurfaceMap findSurfaces() const;
    const Warnings& warnings() const { return compiled_.warnings(); }

private:
    bool forEachTile(std::uint32_t side, const std::function<bool(const kernel::Tile&)>& work) const;

    const kernel::KernelModule& kernels_;
    CompiledScene compiled_;
    Accelerator accelerator_;
    std::uint64_t builtVersion_ = 0;
    kernel::SceneData data_{};
    Film film_;
    int samples_ = 0;
};

} // namespace raystage
