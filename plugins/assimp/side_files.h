#pragma once

#include "plugins/assimp/report.h"

#include <optional>

namespace raystage::importer {

/// Throws if the file cannot be read.
std::string readBytes(const std::filesystem::path& file);

/// Finds a file that a model in `folder` names, although the name may come from another computer: with backslashes,
/// in another case, or in a folder that is not here. Reports it if what was found is not what was named.
std::optional<std::filesystem::path> findSideFile(const std::string& name, const std::filesystem::path& folder,
                                                  Report& report);

/// Where a file that was not found should be. One that was on a Windows drive belongs beside the model.
std::filesystem::path expectedPlaceOf(const std::string& name, const std::filesystem::path& folder);

} // namespace raystage::importer
