#include "scenegraph/model/invalidation.h"

namespace raystage {
namespace {

/// What adding, removing, moving or hiding this entity invalidates. A lone camera or light leaves the geometry be.
Stage placementStage(const Scene& scene, const Entity& entity) {
    if (scene.hasChildren(entity.id))
        return Stage::Objects;
    switch (entity.info().family) {
    case Family::Material:
        return Stage::Materials;
    case Family::Light:
        return Stage::Lights;
    case Family::Camera:
        return Stage::Sampling;
    case Family::Shape:
        return Stage::Objects;
    default:
        return Stage::Nothing;
    }
}

} // namespace

std::set<Stage> invalidatedBetween(const Scene& before, const Scene& after,
                                   const std::function<bool(const Entity&, const Property&)>& isHandled) {
    std::set<Stage> stages;
    for (const auto& [old, now] : after.differencesFrom(before)) {
        if (!old || !now || old->kind != now->kind || old->parent != now->parent) {
            stages.insert(old ? placementStage(before, *old) : Stage::Nothing);
            stages.insert(now ? placementStage(after, *now) : Stage::Nothing);
        }
        if (!old || !now)
            continue;
        for (const Property* property : now->info().properties)
            if (old->value(*property) != now->value(*property) && !(isHandled && isHandled(*now, *property)))
                stages.insert(property->invalidates == Stage::Objects ? placementStage(after, *now)
                                                                      : property->invalidates);
    }
    stages.erase(Stage::Nothing);
    return stages;
}

} // namespace raystage
