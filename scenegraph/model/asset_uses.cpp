#include "scenegraph/model/asset_uses.h"

namespace raystage {

std::vector<ImageUse> imageUsesIn(const Scene& scene) {
    std::vector<const Entity*> entities = scene.all(Kind::Material);
    entities.push_back(&scene.world());
    std::vector<ImageUse> uses;
    for (const Entity* entity : entities)
        for (const auto& [property, value] : entity->givenValues())
            if (const auto* image = std::get_if<ImageSource>(&value); image && image->isFile())
                uses.push_back({entity, property});
    return uses;
}

std::optional<HeldAsset> assetHeldBy(const Value& value) {
    if (const auto* mesh = std::get_if<Mesh>(&value))
        return HeldAsset{mesh->digest(), (*mesh)->byteCount()};
    if (const auto* image = std::get_if<ImageSource>(&value); image && image->bytes())
        return HeldAsset{image->name(), image->bytes()->size()};
    return std::nullopt;
}

} // namespace raystage
