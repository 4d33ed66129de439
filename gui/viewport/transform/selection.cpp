#include "gui/viewport/transform/selection.h"

#include <algorithm>

namespace raystage {

Id highestSelected(const Scene& scene, const std::vector<Id>& selection, Id node) {
    Id highest = Id::None;
    for (const Entity* entity = scene.find(node); entity; entity = scene.find(entity->parent))
        if (std::ranges::binary_search(selection, entity->id))
            highest = entity->id;
    return highest;
}

Id wholeModelOf(const Scene& scene, Id node) {
    for (const Entity* entity = scene.find(node); entity; entity = scene.find(entity->parent))
        if (entity->parent == Id::None || entity->given(keys::group::source))
            return entity->id;
    return Id::None;
}

} // namespace raystage
