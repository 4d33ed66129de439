#pragma once

#include "render/engine/convergence.h"
#include "render/engine/survey/survey.h"
#include "render/engine/tracing.h"

namespace raystage {

/// Joins a compiled scene and a back end, and adds passes to a film. Works in the caller's arena.
class Renderer {
public:
    /// What a picture needs beyond its colours.
    struct Extras {
        bool guides = false, passes = false;
    };

    explicit Renderer(Accelerator::Use use) : tracing_(compiled_, use) {}

    /// `start` must follow, unless the change leaves the samples so far as they are. With no driver, the CPU renders.
    void setScene(const Scene& scene, const std::stop_token& stop, const cuda::Driver* driver = nullptr);
    /// Begins with an empty film.
    void start(const Shot& shot, Extras extras);

    /// Makes the passes from here on less noisy, in path mode. `samples` is how many are planned, and sets its effort.
    /// Throws Cancelled after a stop.
    void survey(int samples, const std::stop_token& stop);

    /// Called from any thread after each tile, with the samples that it took or was spared, and in between with none.
    /// Returns whether to go on.
    using AfterTile = std::function<bool(std::uint64_t samples)>;
    /// Adds this many samples to each pixel that has not converged, and returns whether every tile was done. After a
    /// pass that was not, the film can be developed but not added to.
    bool addPass(int samples, const AfterTile& afterTile, const Convergence* convergence = nullptr,
                 const Region* only = nullptr);

    /// Is given the parts that a pixel's samples see, and the depth that the last of them does.
    using VisitPixel = std::function<void(std::size_t pixel, std::span<const std::uint32_t> parts, float depth)>;
    /// Visits every pixel, from several threads. Throws Cancelled after a stop.
    void findParts(std::uint32_t firstSample, std::uint32_t sampleCount, const std::stop_token& stop,
                   const VisitPixel& visit);

    int samples() const { return samples_; }
    const Film& film() const { return film_; }
    /// The film, developed over the backdrop.
    Picture picture(const std::stop_token& stop = {}) const { return withBackdrop(film_.develop(stop)); }
    Picture denoisedPicture(const std::stop_token& stop) const { return withBackdrop(film_.developDenoised(stop)); }
    Warnings warnings() const;

    const kernel::SceneData& data() const { return data_; }
    /// For another shot of the scene than the one that was started.
    kernel::SceneData dataFor(const Shot& shot);
    /// Its trees are built now if a GPU is rendering.
    CpuBackend& cpu() { return tracing_.cpu(stop_); }
    const CompiledScene& compiled() const { return compiled_; }
    const ObjectTable& objects() const { return compiled_.objects(); }

private:
    float openness(kernel::SceneData probe);
    Picture withBackdrop(Picture picture) const;

    CompiledScene compiled_;
    Tracing tracing_;
    std::stop_token stop_; ///< of the last `setScene`, for work that it put off
    kernel::SceneData data_{};
    std::optional<Survey> survey_;
    Film film_;
    int samples_ = 0;
};

} // namespace raystage
