#pragma once

#include <filesystem>
#include <string>
#include <vector>

// The names of rendered files. Patterns and names may come from a stranger's scene, so none is trusted.
namespace raystage {

/// What {scene}, {camera}, {variant} and {frame} stand for.
struct NameFields {
    std::string scene, camera, variant, frame;
};

/// Each name as a part of a file's name: with no slash, control character or leading dot, and not too long.
/// No two are the same, even where capitals do not count. `fallback` stands in for an empty one.
std::vector<std::string> fileSafeNames(const std::vector<std::string>& names, const std::string& fallback);

bool hasNameFields(std::string_view text);

/// Fills the fields in. An empty one takes a separator away with it, and other text in braces stays as it is.
/// Throws unless the result is a file's path that stays inside the folder where it starts.
std::filesystem::path expandPattern(const std::string& pattern, const NameFields& fields);

/// Whether a path leads from `folder` to something inside it, with no "..", and through no symbolic link.
bool staysInside(const std::filesystem::path& folder, const std::filesystem::path& path);

/// Makes the folders on the way to a file, and returns its whole path. Throws unless it stays inside the folder.
std::filesystem::path makeWayFor(const std::filesystem::path& folder, const std::filesystem::path& file);

} // namespace raystage
