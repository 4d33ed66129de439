#pragma once

#include "render/image/picture.h"
#include "scenegraph/model/scene.h"
#include "scenegraph/schema/error.h"

#include <stop_token>

namespace raystage {

namespace cuda {
class Driver;
}

struct Progress {
    double fraction = 0;
    int samples = 0;                   ///< per pixel, finished
    std::optional<double> secondsLeft; ///< of sampling
    bool isDenoising = false;
};

/// Both are optional, and are called from a rendering thread, one call at a time.
struct RenderObserver {
    std::function<void(const Progress&)> progress; ///< first when the scene is ready, then some ten times a second
    std::function<void(Picture)> preview;          ///< after a pass, at most a few times a second
};

struct RenderResult {
    Picture picture;
    int samples = 0;    ///< per pixel; where there are most; a stop, a time limit or convergence can end it early
    double seconds = 0; ///< spent sampling
    Warnings warnings;
};

/// Renders the scene through its active camera, with its render settings. It must have a camera: see
/// `completeForRender`. A stop returns the passes that were finished, not denoised, or throws Cancelled if there were
/// none. `finish` is gentler: it ends the sampling likewise, but what there is gets denoised. For `driver`, see
/// `driverOf`; if its device fails, the CPU goes on, with a warning.
RenderResult renderScene(const Scene& scene, const RenderObserver& observer = {}, const std::stop_token& stop = {},
                         const std::stop_token& finish = {}, const cuda::Driver* driver = nullptr);

} // namespace raystage
