#pragma once

#include "render/kernel/part.h"
#include "scenegraph/model/scene.h"

#include <map>
#include <unordered_map>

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

    const Object& objectOf(std::uint32_t part) const { return objects[objectByNode_.at(nodes[part])]; }
    /// The material slot that a part stands for.
    std::uint32_t slotOf(std::uint32_t part) const {
        return objects.size() == parts.size() ? 0 : part - objectOf(part).firstPart;
    }

    /// Gives the shapes at or under a node their present placements, and adds their indices to `moved`. Returns false
    /// if that is not enough, and the table must be made anew.
    bool place(const Scene& scene, Id top, std::vector<std::uint32_t>& moved);
    /// Reads the material slots of these shapes again.
    void reassign(const Scene& scene, std::span<const Id> shapes);

    std::vector<Object> objects;
    std::vector<kernel::Part> parts;
    std::vector<Id> nodes, materials; ///< one for each part
    std::map<Id, std::vector<std::uint32_t>> partsByMaterial;

private:
    void listPartsByMaterial();

    std::unordered_map<Id, std::uint32_t> objectByNode_;
};

} // namespace raystage
