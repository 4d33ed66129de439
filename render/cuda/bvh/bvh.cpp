#include "render/cuda/bvh/bvh.h"

#include "render/compile/conversions.h"
#include "render/cuda/bvh/mesh_trees.h"
#include "render/cuda/bvh/refitter.h"
#include "render/cuda/bvh/splitting.h"
#include "render/cuda/bvh/stopping.h"
#include "scenegraph/model/objects.h"

#include <string_view>

namespace raystage {

using namespace bvh;

namespace {

/// Entering an instance makes a GPU's threads wait for each other, so meshes are copied where memory allows.
std::vector<bool> objectsWorthFlattening(const ObjectTable& table) {
    constexpr std::size_t mostCopiedTriangles = 1'000'000;
    std::unordered_map<std::string_view, std::size_t> uses;
    std::size_t copied = 0;
    for (const Object& object : table.objects)
        if (uses[object.mesh.digest()]++ > 0)
            copied += object.mesh->triangles.size();
    std::vector<bool> chosen;
    chosen.reserve(table.objects.size());
    for (const Object& object : table.objects)
        chosen.push_back(copied <= mostCopiedTriangles || uses[object.mesh.digest()] == 1);
    return chosen;
}

void include(Bvh::Range& range, std::size_t index) {
    const std::size_t first = range.count == 0 ? index : std::min(range.first, index);
    range = {first, std::max(range.first + range.count, index + 1) - first};
}

} // namespace

class Bvh::Levels {
public:
    explicit Levels(Use use) : use_(use) { build({}, {}); }

    Changes build(const ObjectTable& table, const std::stop_token& stop) {
        isFlattened_ = use_ == Use::Rendering ? objectsWorthFlattening(table) : std::vector<bool>(table.objects.size());
        return rebuild(table, use_ == Use::Editing, stop);
    }

    Changes move(const ObjectTable& table, const std::vector<uint32_t>& objects, const std::stop_token& stop) {
        throwIfStopped(stop);
        if (const std::optional<Changes> changes = refit(table, objects))
            return *changes;
        for (const uint32_t index : objects) // what has moved is likely to move again
            isFlattened_[index] = false;
        return rebuild(table, true, stop);
    }

    Arrays arrays;
    Arrays::Extent top;
    Box box;

private:
    Changes rebuild(const ObjectTable& table, bool isForRefitting, const std::stop_token& stop) {
        refitter_.reset();
        const Shapes world{table.parts, true};
        std::vector<Reference> references = world.referencesTo(chooseTrees(table), stop);
        if (use_ == Use::Rendering)
            splitTriangles(references, world, stop);
        meshTrees_.buildWanted(use_ == Use::Rendering, stop);
        for (const Object& object : table.objects)
            if (const Box placed = boxOf(table, object.firstPart); !placed.isEmpty())
                references.emplace_back(
                    placed, Item{object.firstPart, treeByPart_[object.firstPart] ? Item::instance : Item::sphere});
        WideTree tree(std::move(references), isForRefitting, stop);

        // Should this fail half way, the next build has to report everything.
        const bool wasWhole = std::exchange(isWhole_, false);
        const Arrays::Extent kept = meshTrees_.store(arrays);
        top = arrays.append(tree, world), box = tree.box;
        arrays.nodes.resize(arrays.nodesEnd), arrays.primitives.resize(arrays.primitivesEnd);
        for (const WideTree::Placed& placed : tree.placed)
            write(table, placed);
        if (isForRefitting)
            refitter_.emplace(tree);
        isWhole_ = true;
        const std::size_t nodes = wasWhole ? kept.nodes.count : 0, primitives = wasWhole ? kept.primitives.count : 0;
        return {{nodes, arrays.nodesEnd - nodes}, {primitives, arrays.primitivesEnd - primitives}};
    }

    /// Returns the parts whose triangles go into the top tree. What is scaled flat has no space to take rays into.
    std::vector<uint32_t> chooseTrees(const ObjectTable& table) {
        meshTrees_.reset();
        treeByPart_.assign(table.parts.size(), nullptr);
        std::vector<uint32_t> flattened;
        for (std::size_t index = 0; index < table.objects.size(); ++index) {
            const Object& object = table.objects[index];
            const kernel::Part& first = table.parts[object.firstPart];
            if (first.isSphere())
                continue;
            if (!isFlattened_[index] && isInvertible(first.toWorld.linear))
                treeByPart_[object.firstPart] = &meshTrees_.want(table, object);
            else
                for (uint32_t slot = 0; slot < object.partCount; ++slot)
                    flattened.push_back(object.firstPart + slot);
        }
        return flattened;
    }

    /// Empty unless the part is a sphere or begins an instance, and rays can be taken into its space.
    Box boxOf(const ObjectTable& table, uint32_t part) const {
        const kernel::Placement<float>& placement = table.parts[part].toWorld;
        if (!isInvertible(placement.linear))
            return {};
        if (treeByPart_[part])
            return boxOfInstance(placement, treeByPart_[part]->hull);
        return table.parts[part].isSphere() ? boxOfSphere(placement) : Box();
    }

    void write(const ObjectTable& table, const WideTree::Placed& placed) {
        const uint32_t part = placed.item.part;
        if (placed.item.isInstance())
            arrays.nodes[top.nodes.first + placed.index] =
                instanceNode(table.parts[part].toWorld, treeByPart_[part]->extent.nodes.first, part);
        else
            arrays.primitives[top.primitives.first + placed.index] = Shapes{table.parts, true}.primitiveOf(placed.item);
    }

    /// Gives nothing if the top tree has to be built again.
    std::optional<Changes> refit(const ObjectTable& table, const std::vector<uint32_t>& objects) {
        if (!refitter_)
            return std::nullopt;
        Refitter& refitter = *refitter_;
        Changes changes;
        for (const uint32_t index : objects) {
            const uint32_t part = table.objects[index].firstPart;
            const WideTree::Placed* placed = refitter.find(part);
            const Box moved = boxOf(table, part);
            if (!placed || moved.isEmpty())
                return std::nullopt;
            refitter.setBox(placed->seat, moved);
            write(table, *placed);
            include(changes.nodes, top.nodes.first), include(changes.nodes, top.nodes.first + placed->seat.node);
            if (placed->item.isInstance())
                include(changes.nodes, top.nodes.first + placed->index);
            else
                include(changes.primitives, top.primitives.first + placed->index);
        }
        box = refitter.refit(std::span(arrays.nodes).subspan(top.nodes.first));
        return refitter.isWorn() ? std::nullopt : std::optional(changes);
    }

    Use use_;
    MeshTrees meshTrees_;
    std::vector<bool> isFlattened_;                  ///< by object
    std::vector<const MeshTrees::Tree*> treeByPart_; ///< for the first part of each instance
    std::optional<Refitter> refitter_;
    bool isWhole_ = false;
};

Bvh::Bvh(Use use) : levels_(std::make_unique<Levels>(use)) {}

Bvh::~Bvh() = default;

Bvh::Changes Bvh::build(const ObjectTable& table, const std::stop_token& stop) {
    return levels_->build(table, stop);
}

Bvh::Changes Bvh::move(const ObjectTable& table, const std::vector<uint32_t>& objects, const std::stop_token& stop) {
    return levels_->move(table, objects, stop);
}

std::span<const kernel::BvhNode> Bvh::nodes() const {
    return levels_->arrays.nodes;
}

std::span<const kernel::BvhPrimitive> Bvh::primitives() const {
    return levels_->arrays.primitives;
}

kernel::BvhData Bvh::data() const {
    return {nodes().data(), primitives().data(), uint32_t(levels_->top.nodes.first)};
}

Bounds Bvh::bounds() const {
    const auto& [low, high] = levels_->box;
    return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

} // namespace raystage
