#include "scenegraph/arrange/arrangement.h"

#include "scenegraph/model/operations.h"

#include <algorithm>
#include <set>

namespace raystage {

std::vector<Id> outermost(const Scene& scene, std::vector<Id> nodes) {
    std::erase_if(nodes, [&](Id id) { return !scene.find(id); });
    return topmost(scene, nodes);
}

std::vector<const Entity*> branchesOf(const Scene& scene, const std::vector<Id>& tops) {
    std::vector<const Entity*> nodes;
    for (const Id top : tops) {
        nodes.push_back(&scene.at(top));
        std::ranges::copy(scene.descendantsOf(top), std::back_inserter(nodes));
    }
    return nodes;
}

void insertWithAncestors(std::unordered_set<Id>& set, const Scene& scene, Id node) {
    while (node != Id::None && set.insert(node).second)
        node = scene.at(node).parent;
}

Edits passOnTurning(const Scene& scene, const std::vector<Succession>& successions) {
    const std::vector<Id>& listed = scene.render().get(keys::queue::turntableObjects);
    const std::set<Id> before(listed.begin(), listed.end());
    std::set<Id> turning = before;
    for (const auto& [removed, heirs] : successions)
        if (turning.erase(removed) > 0)
            turning.insert(heirs.begin(), heirs.end());
    if (turning == before)
        return {};
    return {setTo(Id::Render, keys::queue::turntableObjects, std::vector(turning.begin(), turning.end()))};
}

} // namespace raystage
