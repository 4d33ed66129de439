#include "scenegraph/staging/lowest_point.h"

#include "scenegraph/model/invalidation.h"

#include <algorithm>

namespace raystage {
namespace {

/// Empty if there are too many to be worth measuring apart.
std::vector<Id> changedNodes(const Scene& before, const Scene& after) {
    constexpr std::size_t mostApart = 1000;
    std::vector<Id> nodes;
    if (const auto differences = after.fewDifferencesFrom(before, mostApart))
        for (const auto& [old, now] : *differences)
            if (const Entity* entity = now ? now : old; entity->info().isNode())
                nodes.push_back(entity->id);
    std::ranges::sort(nodes);
    return nodes;
}

} // namespace

double LowestPoint::in(const Scene& scene) {
    if (!measured_ || invalidatedBetween(*measured_, scene).contains(Stage::Objects)) {
        std::vector<Id> changed = measured_ ? changedNodes(*measured_, scene) : std::vector<Id>();
        if (changed.empty() || changed != apart_) {
            apart_ = std::move(changed);
            measureRest(scene);
        }
        ofAll_ = ofRest_;
        for (const Id id : apart_)
            if (const Bounds own = scene.find(id) ? boundsOf(visibleNodes(scene, Family::Shape, id)) : Bounds();
                !own.empty())
                ofAll_.include(own.min);
    }
    measured_ = scene;
    return ofAll_.empty() ? 0 : ofAll_.min.z;
}

void LowestPoint::measureRest(const Scene& scene) {
    std::vector<PlacedNode> shapes = visibleNodes(scene, Family::Shape);
    std::erase_if(shapes, [&](const PlacedNode& shape) {
        const Entity* node = shape.node;
        while (node && !std::ranges::binary_search(apart_, node->id))
            node = scene.find(node->parent);
        return node != nullptr;
    });
    ofRest_ = boundsOf(shapes);
}

} // namespace raystage
