#include "render/cuda/bvh/mesh_trees.h"

#include "render/cuda/bvh/splitting.h"
#include "render/cuda/bvh/stopping.h"

#include <tbb/parallel_for_each.h>

#include <numeric>

namespace raystage::bvh {
namespace {

bool isStored(const MeshTrees::Tree& tree) {
    return tree.extent.nodes.count > 0;
}

template <class T>
Bvh::Range claim(std::vector<T>& array, std::size_t& end, std::size_t count) {
    end += count;
    array.resize(std::max(array.size(), end));
    return {end - count, count};
}

/// The first node may lie in the same array, further on.
void copyNodes(const kernel::BvhNode* first, const Arrays::Extent& from, const Arrays::Extent& to,
               std::span<kernel::BvhNode> nodes) {
    for (kernel::BvhNode& node : nodes.subspan(to.nodes.first, to.nodes.count)) {
        node = *first++;
        node.firstChild += to.nodes.first - from.nodes.first;
        node.firstPrimitive += to.primitives.first - from.primitives.first;
    }
}

} // namespace

Arrays::Extent Arrays::append(const WideTree& tree, const Shapes& shapes) {
    const Extent extent{claim(nodes, nodesEnd, tree.nodes.size()),
                        claim(primitives, primitivesEnd, tree.primitives.size())};
    copyNodes(tree.nodes.data(), {}, extent, nodes);
    forEachIndex(tree.primitives.size(), {}, [&](std::size_t at) {
        primitives[extent.primitives.first + at] = shapes.primitiveOf(tree.primitives[at]);
    });
    return extent;
}

Arrays::Extent Arrays::append(const Extent& old) {
    const Extent extent{claim(nodes, nodesEnd, old.nodes.count),
                        claim(primitives, primitivesEnd, old.primitives.count)};
    if (extent.nodes.first != old.nodes.first)
        copyNodes(&nodes[old.nodes.first], old, extent, nodes);
    if (extent.primitives.first != old.primitives.first)
        std::copy_n(primitives.begin() + old.primitives.first, old.primitives.count,
                    primitives.begin() + extent.primitives.first);
    return extent;
}

void MeshTrees::reset() {
    std::erase_if(trees_, [](const auto& entry) { return !isStored(entry.second); });
    for (auto& [key, tree] : trees_)
        tree.isWanted = false;
}

MeshTrees::Tree& MeshTrees::want(const ObjectTable& table, const Object& object) {
    const std::span<const kernel::Part> parts = table.partsOf(object);
    std::vector<bool> holes(parts.size());
    std::transform(parts.begin(), parts.end(), holes.begin(),
                   [](const auto& part) { return part.material->hasHoles(); });
    Tree& tree = trees_[{object.mesh.digest(), std::move(holes)}];
    tree.isWanted = true;
    tree.shapes = {parts, false};
    return tree;
}

void MeshTrees::buildWanted(bool splitsTriangles, const std::stop_token& stop) {
    std::vector<Tree*> unbuilt;
    for (auto& [key, tree] : trees_)
        if (!isStored(tree))
            unbuilt.push_back(&tree);
    const auto build = [&](Tree* tree) {
        std::vector<uint32_t> slots(tree->shapes.parts.size());
        std::iota(slots.begin(), slots.end(), 0);
        std::vector<Reference> references = tree->shapes.referencesTo(slots, stop);
        if (splitsTriangles)
            splitTriangles(references, tree->shapes, stop);
        tree->hull = tree->unstored.emplace(std::move(references), false, stop).hull;
    };
    Uninterrupted loop;
    tbb::parallel_for_each(unbuilt, build, loop.context);
}

Arrays::Extent MeshTrees::store(Arrays& arrays) {
    std::erase_if(trees_, [](const auto& entry) { return !entry.second.isWanted; });
    std::map<std::size_t, Tree*> stored;
    for (auto& [key, tree] : trees_)
        if (isStored(tree))
            stored.emplace(tree.extent.nodes.first, &tree);

    Arrays::Extent unchanged;
    arrays.nodesEnd = arrays.primitivesEnd = 0;
    for (const auto& [first, tree] : stored) {
        tree->extent = arrays.append(tree->extent);
        if (tree->extent.nodes.first == first)
            unchanged = {{0, arrays.nodesEnd}, {0, arrays.primitivesEnd}};
    }
    for (auto& [key, tree] : trees_)
        if (tree.unstored) {
            tree.extent = arrays.append(*tree.unstored, tree.shapes);
            tree.unstored.reset();
        }
    return unchanged;
}

} // namespace raystage::bvh
