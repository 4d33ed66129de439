#pragma once

#include "render/image/picture.h"
#include "scenegraph/model/scene.h"
#include "scenegraph/schema/error.h"

#include <stop_token>

namespace raystage {

/// Throws unless each of the scene's filters is installed and takes its options, so that a render can fail before it
/// starts.
void checkImageFilters(const Scene& scene);

/// Sends a finished picture through the filter plugins in the scene's `image_filters`, each in a child process. Its
/// backdrop and passes stay as they are. With no filters it returns at once. Throws Cancelled after a stop.
/// A filter that is not installed, or that fails, throws an Error; given `warnings`, it is left out and reported there.
Picture applyImageFilters(Picture picture, const Scene& scene, const std::stop_token& stop = {},
                          Warnings* warnings = nullptr);

} // namespace raystage
