#include "gui/document/step_weight.h"

#include "scenegraph/model/asset_uses.h"
#include "scenegraph/schema/model_record.h"

namespace raystage {

void StepScales::tare(const Scene& scene) {
    for (const Entity* entity : scene.all())
        weigh(*entity);
}

std::size_t StepScales::weigh(std::span<const Scene::Difference> step) {
    // A changed scene has its own copy of the way through its maps to each difference.
    constexpr std::size_t bytesPerStep = 2048, bytesPerDifference = 128;
    std::size_t bytes = bytesPerStep;
    for (const auto& [before, after] : step)
        bytes += bytesPerDifference + (before ? weigh(*before) : 0) + (after ? weigh(*after) : 0);
    return bytes;
}

std::size_t StepScales::weigh(const Value& value) {
    constexpr std::size_t bytesPerPart = 512;
    if (const auto* link = std::get_if<ModelLink>(&value); link && !link->empty())
        return sizeof value + (records_.insert(&**link).second ? bytesPerPart * (*link)->parts.size() : 0);
    const std::optional<HeldAsset> asset = assetHeldBy(value);
    return sizeof value + referencesIn(value).size_bytes() +
           (asset && met_.insert(asset->name).second ? asset->bytes : 0);
}

std::size_t StepScales::weigh(const Entity& entity) {
    std::size_t bytes = sizeof entity + entity.unknownKeys.size();
    for (const auto& [property, value] : entity.givenValues())
        bytes += weigh(value);
    return bytes;
}

} // namespace raystage
