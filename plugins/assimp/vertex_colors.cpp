#include "plugins/assimp/vertex_colors.h"

#include <algorithm>

namespace raystage::importer {
namespace {

/// Whether a list of colours is other than white. Each is looked at once, however many nodes or objects share it.
class TintedColors {
public:
    bool operator()(const Values<glm::vec4>& colors) {
        const auto [entry, isNew] = known_.try_emplace(colors.get());
        if (isNew && colors)
            entry->second = std::ranges::any_of(*colors, [](glm::vec4 color) { return color != glm::vec4(1); });
        return entry->second;
    }

private:
    std::map<const void*, bool> known_;
};

} // namespace

void useVertexColors(Model& model, Report& report) {
    TintedColors isTinted;
    const int bare = std::ssize(model.materials);
    model.materials.emplace_back("Vertex colours", report).setColor(glm::dvec3(1));
    for (Node& node : model.nodes) {
        for (Part& part : node.parts) {
            if (!isTinted(part.polygons->colors.values))
                continue;
            std::ranges::replace(part.materials, noMaterial, bare);
            for (const int index : part.materials) {
                Material& material = model.materials[index];
                if (index == bare || model.tinted == Tinted::All ||
                    (model.tinted == Tinted::Untextured && !material.properties().contains("base_color_map")))
                    material.useVertexColors();
                else
                    material.note("vertex colours are kept, but show only once their material is set to use them");
            }
        }
    }
}

} // namespace raystage::importer
