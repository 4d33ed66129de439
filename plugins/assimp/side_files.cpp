#include "plugins/assimp/side_files.h"

#include "plugins/api/limits.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <algorithm>
#include <fstream>
#include <span>

namespace raystage::importer {
namespace fs = std::filesystem;
namespace {

bool isFile(const fs::path& path) {
    std::error_code absent;
    return fs::is_regular_file(path, absent);
}

/// Without quotes round it or backslashes before its spaces, and with forward slashes.
std::string plainPath(std::string path) {
    if (path.size() > 2 && path.front() == '"' && path.back() == '"')
        path = path.substr(1, path.size() - 2);
    for (std::size_t escape = 0; (escape = path.find("\\ ", escape)) != path.npos;)
        path.erase(escape, 1);
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::optional<fs::path> entryInAnyCase(const fs::path& folder, const fs::path& name) {
    std::error_code absent;
    if (fs::exists(folder / name, absent))
        return folder / name;
    const std::string wanted = foldedName(name);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent))
        if (foldedName(entry.path().filename()) == wanted)
            return entry.path();
    return std::nullopt;
}

std::optional<fs::path> fileInAnyCase(fs::path place, std::span<const fs::path> steps) {
    for (const fs::path& step : steps) {
        const std::optional<fs::path> next = entryInAnyCase(place, step);
        if (!next)
            return std::nullopt;
        place = *next;
    }
    return isFile(place) ? std::optional(place) : std::nullopt;
}

std::optional<fs::path> findSubstitute(const fs::path& named, const fs::path& folder) {
    const fs::path relative = named.relative_path();
    const std::vector<fs::path> steps(relative.begin(), relative.end());
    if (steps.empty())
        return std::nullopt;
    // The longest tail of the path wins, so that wood/color.png and steel/color.png stay apart.
    for (std::size_t first = 0; first < steps.size(); ++first)
        if (auto found = fileInAnyCase(folder, std::span(steps).subspan(first)))
            return found;
    // Model sites pack a download as source/ beside textures/.
    for (const fs::path& top : {folder, folder.parent_path()})
        if (auto found = fileInAnyCase(top, std::array<fs::path, 2>{"textures", steps.back()}))
            return found;
    return std::nullopt;
}

} // namespace

std::string readBytes(const fs::path& file) {
    plugin::fileSizeLimit.check(fs::file_size(file));
    std::string bytes(fs::file_size(file), '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw Error("{} cannot be read: {}", file.filename().string(), std::generic_category().message(errno));
    return bytes;
}

std::optional<fs::path> findSideFile(const std::string& name, const fs::path& folder, Report& report) {
    const std::string path = isFile(folder / name) ? name : plainPath(name);
    if (isFile(folder / path))
        return folder / path;
    std::optional<fs::path> found = findSubstitute(path, folder);
    if (found)
        report.noteSubstitute(name, *found);
    return found;
}

fs::path expectedPlaceOf(const std::string& name, const fs::path& folder) {
    const fs::path path = plainPath(name);
    const bool isElsewhere = path.native().find(':') != std::string::npos || name.starts_with(R"(\\)");
    return (folder / (isElsewhere ? path.filename() : path)).lexically_normal();
}

} // namespace raystage::importer
