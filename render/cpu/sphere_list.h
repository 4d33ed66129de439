#pragma once

#include "render/cpu/sphere_tree.h"
#include "scenegraph/model/objects.h"

#include <map>
#include <vector>

namespace raystage {

/// Owns the tree of `traceSpheres`.
class SphereList {
public:
    /// More would make a move slow, and scattered rays too.
    static constexpr std::size_t most = 1000;

    void add(std::uint32_t part, kernel::Float3 centre, float radius);
    /// Returns whether it was there.
    bool remove(std::uint32_t part) { return spheres_.erase(part) > 0; }
    /// Makes `nodes` and `bounds` follow the changes.
    void commit();

    std::span<const kernel::SphereNode> nodes() const { return nodes_; }
    Bounds bounds() const;

private:
    void append(std::span<kernel::SphereNode> spheres);

    std::map<std::uint32_t, kernel::SphereNode> spheres_;
    std::vector<kernel::SphereNode> nodes_;
};

} // namespace raystage
