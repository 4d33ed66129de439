#pragma once

#include "render/compile/shot.h"
#include "render/engine/negative.h"
#include "render/image/picture.h"
#include "scenegraph/model/scene.h"
#include "scenegraph/schema/error.h"

#include <stop_token>

namespace raystage {

namespace cuda {
class Driver;
}

struct Shot;

/// What a final render shows. Throws if the scene has no camera.
Shot shotOf(const Scene& scene);

struct Progress {
    double fraction = 0;
    int samples = 0;                   ///< per pixel, finished
    std::optional<double> secondsLeft; ///< of sampling
    bool isDenoising = false;
};

/// Each is optional, and are called from a rendering thread, one call at a time.
struct RenderObserver {
    std::function<void(const Progress&)> progress; ///< first when the scene is ready, then some ten times a second
    std::function<void(Picture)> preview;          ///< after a pass, at most a few times a second
    std::function<void(const Warnings&)> prepared; ///< before any sample is taken; it may throw, to refuse the render
};

struct RenderResult {
    Picture picture;
    int samples = 0;    ///< per pixel; where there are most; a stop, a time limit or convergence can end it early
    double seconds = 0; ///< spent sampling
    Warnings warnings;
    Negative negative; ///< only from `sampleScene`
};

/// The pixels that render settings crop the picture to.
Region regionOf(const Entity& settings);
/// Whether they ask for a picture that gets denoised.
bool isDenoised(const Entity& settings);
/// In seconds; 0 if the render has none.
double timeLimitOf(const Entity& settings);

/// Renders the scene through its active camera, with its render settings. It must have a camera: see
/// `completeForRender`. A stop returns the passes that were finished, not denoised, or throws Cancelled if there were
/// none. `finish` is gentler: it ends the sampling likewise, but what there is gets denoised. For `driver`, see
/// `driverOf`; if its device fails, the CPU goes on, with a warning.
RenderResult renderScene(const Scene& scene, const RenderObserver& observer = {}, const std::stop_token& stop = {},
                         const std::stop_token& finish = {}, const cuda::Driver* driver = nullptr);

/// As `renderScene`, but nothing is developed: the negative stands for the picture's pixels and its passes of light.
/// It takes one in `shares` of the samples that the settings ask for.
RenderResult sampleScene(const Scene& scene, const RenderObserver& observer, int shares, const cuda::Driver* driver);

} // namespace raystage
