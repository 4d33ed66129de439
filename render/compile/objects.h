#pragma once

#include "render/kernel/surface.h"
#include "scenegraph/model/scene.h"

namespace raystage {

/// A placed mesh. Its parts follow one another, one for each of the mesh's material slots.
struct Object {
    Mesh mesh;
    std::uint32_t firstPart;
};

/// The visible shapes of a scene.
struct ObjectTable {
    ObjectTable() = default;
    /// Leaves the parts' materials to be filled in.
    explicit ObjectTable(const Scene& scene);

    std::span<const kernel::Part> partsOf(const Object& object) const {
        return {&parts[object.firstPart], object.mesh->slotEnds.size()};
    }

    std::vector<Object> objects;
    std::vector<kernel::Part> parts;
    std::vector<Id> materials; ///< one for each part
};

} // namespace raystage
