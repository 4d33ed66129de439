#pragma once

#include "scenegraph/model/objects.h"
#include "scenegraph/schema/error.h"

#include <map>
#include <set>

// What the writers of all formats share.
namespace raystage {

inline constexpr glm::dmat4 zUpToYUp{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};

struct ExportJob {
    const Scene& scene;
    std::filesystem::path file;
    std::map<std::string, std::set<std::string>> losses; ///< the names of what each one befell

    void note(const std::string& loss, const Entity& subject) { losses[loss].insert('"' + subject.name() + '"'); }
};

/// The visible shapes that have triangles.
std::vector<PlacedNode> shapesToExport(ExportJob& job);

/// The material as a principled one, without the values and maps that have no effect on it just now.
Entity asPrincipled(const Entity& material, ExportJob& job);

/// With unit normals, and with its faces still facing out if the matrix mirrors.
MeshData transformed(MeshData mesh, const glm::dmat4& matrix);

void writeGlb(ExportJob& job);
void writeObj(ExportJob& job);

} // namespace raystage
