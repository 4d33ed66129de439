#include "scenegraph/io/relink.h"

#include "scenegraph/io/files.h"
#include "scenegraph/io/mesh_file.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/asset_uses.h"

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// Lower is better: more folders in common at the end, then the same case, then nearer the top.
auto rankOf(const fs::path& candidate, const fs::path& wanted) {
    int alike = 0;
    for (fs::path a = candidate, b = wanted; a.has_filename() && foldedName(a.filename()) == foldedName(b.filename());
         ++alike) {
        a = a.parent_path();
        b = b.parent_path();
    }
    return std::tuple(-alike, candidate.filename() != wanted.filename(),
                      std::distance(candidate.begin(), candidate.end()), candidate);
}

} // namespace

FileSet missingFilesOf(const Scene& scene) {
    FileSet missing;
    for (const ImageUse& use : imageUsesIn(scene))
        if (use.image().isMissing())
            missing.insert(use.image().name());
    for (const Entity* node : scene.all(Kind::Mesh))
        if (const fs::path& file = node->get(keys::shape::mesh).missingFile(); !file.empty())
            missing.insert(file);
    return missing;
}

Replacements findReplacements(const FileSet& missing, const fs::path& folder, const std::stop_token& stop) {
    std::multimap<std::string, fs::path> byName;
    for (const fs::path& file : missing)
        byName.emplace(foldedName(file.filename()), file);
    Replacements found;
    concerning(folder, [&] {
        for (const auto& entry :
             fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
            if (stop.stop_requested())
                throw Cancelled();
            std::error_code unknown;
            for (auto [named, end] = byName.equal_range(foldedName(entry.path().filename()));
                 named != end && entry.is_regular_file(unknown); ++named) {
                fs::path& best = found[named->second];
                if (best.empty() || rankOf(entry, named->second) < rankOf(best, named->second))
                    best = entry;
            }
        }
    });
    return found;
}

Edits relink(const Scene& scene, const Replacements& replacements) {
    Edits edits;
    std::map<fs::path, Value> loaded;
    const auto replace = [&](Id id, const Property& property, const fs::path& file, const auto& load) {
        if (!replacements.contains(file))
            return;
        if (!loaded.contains(file))
            loaded.emplace(file, load(replacements.at(file)));
        edits.emplace_back(Set{id, &property, loaded.at(file)});
    };
    for (const ImageUse& use : imageUsesIn(scene))
        replace(use.entity->id, *use.property, use.image().name(),
                use.image().isEmbedded() ? loadEmbeddedImage : ImageSource::linked);
    for (const Entity* node : scene.all(Kind::Mesh))
        replace(node->id, keys::shape::mesh, node->get(keys::shape::mesh).missingFile(), loadMesh);
    return edits;
}

} // namespace raystage
