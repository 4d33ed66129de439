#pragma once

#include "render/kernel/part.h"
#include "scenegraph/model/scene.h"

namespace raystage {

/// A placed mesh or sphere. Its parts follow one another, one for each material slot.
struct Object {
    Mesh mesh; ///< empty for a sphere
    std::uint32_t firstPart, partCount;
};

/// The visible shapes of a scene.
struct ObjectTable {
    ObjectTable() = default;
    /// Leaves the parts' materials and tangents to be filled in.
    explicit ObjectTable(const Scene& scene);

    std::span<const kernel::Part> partsOf(const Object& object) const {
        return {&parts[object.firstPart], object.partCount};
    }

    /// The material slot that a part stands for.
    std::uint32_t slotOf(std::uint32_t part) const;

    std::vector<Object> objects;
    std::vector<kernel::Part> parts;
    std::vector<Id> nodes, materials; ///< one for each part
};

} // namespace raystage
