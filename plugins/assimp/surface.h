#pragma once

#include "plugins/assimp/polygons.h"
#include "plugins/assimp/report.h"
#include "plugins/assimp/vertices.h"

namespace raystage::importer {

/// Where the faces of one slot of some polygons go, and which of their sets of UVs they take along.
struct Destination {
    std::size_t slot, uvSet, secondUvSet;
};

struct SurfacePart {
    const Polygons* polygons;
    std::vector<Destination> destinations; ///< one for each slot of the polygons
};

/// The indexed triangles of one node.
struct Surface {
    Vertices vertices;
    std::vector<glm::uvec3> triangles;
    std::vector<int> smoothing; ///< the group of each triangle
    bool groupsAreMasks = false;
    std::vector<std::size_t> slots; ///< those of the destinations that got any triangles
    std::vector<std::uint32_t> slotEnds;
};

/// Joins, triangulates and transforms parts. `name` is for the report.
Surface buildSurface(std::span<const SurfacePart> parts, const glm::dmat4& transform, const std::string& name,
                     Report& report);

} // namespace raystage::importer
