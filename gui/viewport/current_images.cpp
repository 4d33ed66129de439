#include "gui/viewport/current_images.h"

#include "gui/document/document.h"
#include "scenegraph/model/asset_uses.h"

#include <algorithm>

namespace raystage {
namespace {

using namespace keys;

/// Only what gives a colour is marked. A surface is simply drawn without its other maps.
Edits placeholderFor(const ImageUse& use) {
    constexpr glm::dvec3 magenta(1, 0.1, 1);
    const Id id = use.entity->id;
    if (const TextureSlot& map = material::baseColorMap; use.property == &map.image)
        return {use.replacedBy(ImageSource::ofPattern("checker")), setTo(id, map.colorA, magenta),
                setTo(id, map.colorB, magenta / 4.0)};
    if (use.property == &world::image && world::image.appliesTo(*use.entity))
        return {setTo(id, world::environment, EnvironmentKind::Uniform), setTo(id, world::color, magenta)};
    if (use.property == &world::backdropImage && world::backdropImage.appliesTo(*use.entity))
        return {setTo(id, world::backdrop, Backdrop::Color), setTo(id, world::backdropColor, magenta)};
    return {use.replacedBy({})};
}

Edits editsFor(const Scene& scene, const AssetWatcher& assets) {
    Edits edits;
    for (const ImageUse& use : imageUsesIn(scene)) {
        if (assets.missing().contains(use.image().name()))
            append(edits, placeholderFor(use));
        else if (const auto found = assets.revisions().find(use.image().name()); found != assets.revisions().end())
            edits.emplace_back(use.replacedBy(use.image().atRevision(found->second)));
    }
    return edits;
}

bool isOfANode(const Scene::Difference& difference) {
    return (difference.after ? difference.after : difference.before)->info().isNode();
}

} // namespace

Scene CurrentImages::applyTo(const Scene& scene) {
    if (assets_.missing().empty() && assets_.revisions().empty())
        return scene;
    const auto differences = last_ ? scene.fewDifferencesFrom(*last_, Document::mostAtOnce) : std::nullopt;
    if (!differences || !std::ranges::all_of(*differences, isOfANode))
        edits_ = editsFor(scene, assets_);
    last_ = scene;
    return applyEdits(scene, edits_).scene;
}

} // namespace raystage
