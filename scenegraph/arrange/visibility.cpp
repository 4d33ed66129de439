#include "scenegraph/arrange/visibility.h"

namespace raystage {

Edits setVisible(const Scene& scene, const std::vector<Id>& nodes, bool isVisible) {
    Edits edits;
    for (const Id id : nodes)
        if (const Entity* node = scene.find(id); node && node->get(keys::node::visible) != isVisible)
            edits.emplace_back(isVisible ? Set{id, &keys::node::visible} : setTo(id, keys::node::visible, false));
    return edits;
}

std::vector<Id> hiddenNodes(const Scene& scene) {
    std::vector<Id> hidden;
    for (const Entity* node : scene.descendantsOf(Id::None))
        if (!node->get(keys::node::visible))
            hidden.push_back(node->id);
    return hidden;
}

std::vector<Id> surroundingsOf(const Scene& scene, const std::vector<Id>& nodes) {
    const std::vector<const Entity*> all = scene.descendantsOf(Id::None);
    std::unordered_set<Id> kept;
    for (const Entity* node : branchesOf(scene, outermost(scene, nodes)))
        insertWithAncestors(kept, scene, node->id);
    for (const Entity* node : all)
        if (node->info().family == Family::Light || node->info().family == Family::Camera)
            insertWithAncestors(kept, scene, node->id);
    std::vector<Id> others;
    for (const Entity* node : all)
        if (!kept.contains(node->id) && (node->parent == Id::None || kept.contains(node->parent)) &&
            node->get(keys::node::visible))
            others.push_back(node->id);
    return others;
}

} // namespace raystage
