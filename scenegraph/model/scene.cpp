#include "scenegraph/model/scene.h"

#include "scenegraph/schema/error.h"

#include <algorithm>

namespace raystage {
namespace {

using Stored = const std::shared_ptr<const Entity>*;

bool differ(Stored old, Stored now) {
    return !old || !now || **old != **now;
}

} // namespace

Scene::Scene(std::string unknownKeys) : unknownKeys_(std::make_shared<const std::string>(std::move(unknownKeys))) {
    store(Entity(Kind::Render, Id::Render));
    store(Entity(Kind::World, Id::World));
}

const Entity* Scene::find(Id id) const {
    const auto* found = entities_.find(id);
    return found ? found->get() : nullptr;
}

const Entity& Scene::at(Id id) const {
    if (const Entity* entity = find(id))
        return *entity;
    throw Error("the scene has nothing with the ID {}", fmt::underlying(id));
}

std::vector<Id> Scene::childrenOf(Id parent) const {
    std::vector<Id> ids;
    if (const IdSet* children = children_.find(parent))
        children->forEach([&](Id id, auto) { ids.push_back(id); });
    return ids;
}

std::vector<const Entity*> Scene::all() const {
    std::vector<const Entity*> found;
    entities_.forEach([&](Id, const auto& entity) { found.push_back(entity.get()); });
    return found;
}

std::vector<const Entity*> Scene::all(Kind kind) const {
    std::vector<const Entity*> found;
    byKind_[static_cast<std::size_t>(kind)].forEach([&](Id id, auto) { found.push_back(find(id)); });
    return found;
}

std::vector<const Entity*> Scene::descendantsOf(Id parent) const {
    std::vector<const Entity*> found;
    const auto addChildren = [&](Id of) {
        for (const Id child : childrenOf(of))
            found.push_back(find(child));
    };
    addChildren(parent);
    for (std::size_t next = 0; next < found.size();)
        addChildren(found[next++]->id);
    return found;
}

bool Scene::isInside(Id node, Id ancestor) const {
    for (const Entity* entity = find(node); entity; entity = find(entity->parent))
        if (entity->id == ancestor)
            return true;
    return false;
}

std::vector<Scene::Difference> Scene::differencesFrom(const Scene& before) const {
    std::vector<Difference> differences;
    decltype(entities_)::compare(before.entities_, entities_, [&](Stored old, Stored now) {
        if (differ(old, now))
            differences.push_back({old ? old->get() : nullptr, now ? now->get() : nullptr});
    });
    return differences;
}

bool Scene::operator==(const Scene& other) const {
    // Leaves the walk at the first difference: the editor asks after each edit, of scenes that may share nothing.
    struct Differs {};
    try {
        decltype(entities_)::compare(other.entities_, entities_, [](Stored old, Stored now) {
            if (differ(old, now))
                throw Differs();
        });
    } catch (const Differs&) {
        return false;
    }
    return unknownKeys() == other.unknownKeys();
}

void Scene::store(const Entity& entity) {
    const Entity* old = find(entity.id);
    if (!old || old->parent != entity.parent) {
        if (old)
            link(*old, false);
        link(entity, true);
    }
    entities_ = entities_.with(entity.id, std::make_shared<const Entity>(entity));
    nextId_ = std::max(nextId_, entity.id + 1);
}

void Scene::erase(Id id) {
    link(at(id), false);
    entities_ = entities_.without(id);
}

void Scene::link(const Entity& entity, bool linked) {
    const auto updated = [&](const IdSet& set) { return linked ? set.with(entity.id) : set.without(entity.id); };
    IdSet& sameKind = byKind_[static_cast<std::size_t>(entity.kind)];
    sameKind = updated(sameKind);
    if (!entity.info().isNode())
        return;
    const IdSet* old = children_.find(entity.parent);
    const IdSet siblings = updated(old ? *old : IdSet());
    children_ = siblings.empty() ? children_.without(entity.parent) : children_.with(entity.parent, siblings);
}

} // namespace raystage
