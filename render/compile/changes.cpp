#include "render/compile/changes.h"

#include "scenegraph/model/invalidation.h"

namespace raystage {
namespace {

/// The list that a change to this property belongs in, or null if it cannot be patched in.
std::vector<Id>* listFor(Changes& changes, const Entity& entity, const Property* property) {
    using namespace keys::node;
    if (property == &position || property == &rotation || property == &scale || property == &shear)
        return &changes.moved;
    if (property == &keys::shape::materials)
        return &changes.reassigned;
    return entity.kind == Kind::Material && property->invalidates == Stage::Materials ? &changes.materials : nullptr;
}

} // namespace

Changes::Changes(const Scene& before, const Scene& after)
    : stages(invalidatedBetween(before, after, [this](const Entity& entity, const Property& property) {
          std::vector<Id>* list = listFor(*this, entity, &property);
          if (list && (list->empty() || list->back() != entity.id))
              list->push_back(entity.id);
          return list != nullptr;
      })) {}

} // namespace raystage
