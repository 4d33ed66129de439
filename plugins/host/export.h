#pragma once

#include "scenegraph/model/scene.h"
#include "scenegraph/schema/error.h"

#include <stop_token>

namespace raystage {

/// The extensions that `exportModel` writes, in lower case and with their dots.
std::vector<std::string> exportExtensions();

/// Writes what is visible in the format that the extension names, and returns what that format could not hold.
/// The file is swapped in last, so a failure leaves the old one whole. So does a stop, which throws Cancelled.
Warnings exportModel(const Scene& scene, const std::filesystem::path& file, const std::stop_token& stop = {});

} // namespace raystage
