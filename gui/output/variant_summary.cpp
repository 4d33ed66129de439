#include "gui/output/variant_summary.h"

#include "gui/common/plain_text.h"
#include "render/image/display.h"
#include "scenegraph/arrange/uncaptured.h"
#include "scenegraph/model/variants.h"

#include <glm/common.hpp>

#include <ranges>

namespace raystage {

QString describeChanges(const Scene& scene, const Scene& captured) {
    const std::vector<Id> changed = changedMaterials(scene, captured);
    if (changed.empty())
        return {};
    const QString first = displayName(scene.at(changed.front())).left(60);
    return changed.size() == 1
               ? VariantKeeper::tr("“%1” has changed, and variants use it.").arg(first)
               : VariantKeeper::tr("“%1” and other materials have changed, and variants use them.").arg(first);
}

QString describeUncaptured(const Scene& scene) {
    const std::vector<Id> nodes = uncapturedNodes(scene);
    if (nodes.empty())
        return {};
    const QString first = displayName(scene.at(nodes.front())).left(60);
    return nodes.size() == 1 ? VariantKeeper::tr("A change to the look of “%1” is not captured.").arg(first)
                             : VariantKeeper::tr("Changes to the look of “%1” and others are not captured.").arg(first);
}

VariantKeeper::Summary summarise(const Scene& scene, const Scene& captured) {
    constexpr int mostSwatches = 3;
    VariantKeeper::Summary summary{.changedMaterials = describeChanges(scene, captured)};
    const std::vector<const Entity*> variants = scene.all(Kind::Variant);
    const std::vector<std::vector<Id>> materials = distinctiveMaterials(scene);
    const auto hasOwnColor = [&](Id id) {
        using namespace keys::material;
        return captured.at(id).get(baseColorMap.image).empty() || captured.at(id).get(baseColor) != glm::dvec3(1);
    };
    for (std::size_t place = 0; place < variants.size(); ++place)
        for (const Id id : materials[place] | std::views::filter(hasOwnColor) | std::views::take(mostSwatches)) {
            const glm::vec3 color = glm::min(captured.at(id).get(keys::material::baseColor), 1.0);
            summary.swatches[variants[place]->id]
                << QColor(srgbByteOf(color.r), srgbByteOf(color.g), srgbByteOf(color.b));
        }
    if (const Id current = scene.render().get(keys::variant::current); scene.find(current))
        summary.hasLeftCurrent = !applyVariant(scene, current).empty();
    return summary;
}

} // namespace raystage
