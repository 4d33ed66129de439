#pragma once

#include "plugins/assimp/part.h"
#include "plugins/assimp/report.h"
#include "plugins/assimp/vertex_table.h"

#include <span>

namespace raystage::importer {

/// The indexed triangles of one node.
struct Surface {
    std::vector<Vertex> vertices;
    std::vector<glm::uvec3> triangles;
    std::vector<int> smoothing; ///< the group of each triangle
    std::vector<std::uint32_t> slotEnds;
    bool hasNormals = false;
    bool hasUvs = false;
};

/// Poses, transforms, triangulates and joins parts. Each run of parts with one material becomes a slot.
/// `name` is for the report.
Surface buildSurface(std::span<const Part> parts, const glm::dmat4& transform, const std::string& name, Report& report);

/// Gives each corner without a normal the one that its smoothing group asks for, unless all faces are flat.
void completeNormals(Surface& surface);

} // namespace raystage::importer
