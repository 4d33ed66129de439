#pragma once

#include "scenegraph/model/edit.h"

#include <map>
#include <set>
#include <stop_token>

namespace raystage {

using FileSet = std::set<std::filesystem::path>;
using Replacements = std::map<std::filesystem::path, std::filesystem::path>;

/// The meshes and images that the scene refers to, and does not have.
FileSet missingFilesOf(const Scene& scene);

/// Looks in and under a folder for files of the same names, in any case. Of several, the one whose folders are most
/// alike is taken.
Replacements findReplacements(const FileSet& missing, const std::filesystem::path& folder,
                              const std::stop_token& stop = {});

/// Throws if a mesh or an embedded image cannot be read.
Edits relink(const Scene& scene, const Replacements& replacements);

} // namespace raystage
