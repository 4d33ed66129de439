#include "scenegraph/model/scene.h"

#include "scenegraph/model/id_map.h"
#include "scenegraph/schema/error.h"

#include <algorithm>
#include <atomic>
#include <limits>

namespace raystage {
namespace {

using Entities = IdMap<std::shared_ptr<const Entity>>;
using Stored = const std::shared_ptr<const Entity>*;

bool differ(Stored old, Stored now) {
    return !old || !now || **old != **now;
}

/// Leaves a walk early.
struct Enough {};

thread_local void (*freeElsewhere)(std::function<void()>) = nullptr;

} // namespace

struct Scene::Contents {
    std::shared_ptr<const std::string> unknownKeys;
    Entities entities;
    IdMap<IdSet> children;
    std::array<IdSet, kindCount> byKind;
    Id nextId = Id::None;
    ChangeRun run = 0;
};

void Scene::delegateFreeingOnThisThread(void (*runElsewhere)(std::function<void()>)) {
    freeElsewhere = runElsewhere;
}

void Scene::hold(Contents contents) {
    static std::atomic<ChangeRun> lastRun = 0;
    contents.run = ++lastRun;
    const auto release = [](const Contents* unused) {
        if (freeElsewhere)
            freeElsewhere([unused] { delete unused; });
        else
            delete unused;
    };
    contents_ = {new Contents(std::move(contents)), release};
}

void Scene::detach() {
    hold(*contents_);
}

Scene::Scene(std::string unknownKeys) {
    hold({std::make_shared<const std::string>(std::move(unknownKeys))});
    store(Entity(Kind::Render, Id::Render));
    store(Entity(Kind::World, Id::World));
}

const Entity* Scene::find(Id id) const {
    const auto* found = contents_->entities.find(id);
    return found ? found->get() : nullptr;
}

const Entity& Scene::at(Id id) const {
    if (const Entity* entity = find(id))
        return *entity;
    throw Error("the scene has nothing with the ID {}", fmt::underlying(id));
}

std::vector<Id> Scene::childrenOf(Id parent) const {
    std::vector<Id> ids;
    if (const IdSet* children = contents_->children.find(parent))
        children->forEach([&](Id id, auto) { ids.push_back(id); });
    return ids;
}

bool Scene::hasChildren(Id parent) const {
    return contents_->children.find(parent) != nullptr;
}

std::vector<Id> Scene::nodeIds() const {
    std::vector<Id> ids;
    for (const KindInfo& info : allKinds()) {
        if (!info.isNode())
            continue;
        const auto earlier = std::ssize(ids);
        contents_->byKind[static_cast<std::size_t>(info.kind)].forEach([&](Id id, auto) { ids.push_back(id); });
        std::inplace_merge(ids.begin(), ids.begin() + earlier, ids.end());
    }
    return ids;
}

std::vector<const Entity*> Scene::all() const {
    std::vector<const Entity*> found;
    contents_->entities.forEach([&](Id, const auto& entity) { found.push_back(entity.get()); });
    return found;
}

std::vector<const Entity*> Scene::all(Kind kind) const {
    std::vector<const Entity*> found;
    contents_->byKind[static_cast<std::size_t>(kind)].forEach([&](Id id, auto) { found.push_back(find(id)); });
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

Id Scene::nextId() const {
    return contents_->nextId;
}

Scene Scene::withIdsUsedBy(const Scene& later) const {
    Scene scene = *this;
    scene.detach();
    scene.contents_->nextId = std::max(nextId(), later.nextId());
    return scene;
}

const std::string& Scene::unknownKeys() const {
    return *contents_->unknownKeys;
}

std::vector<Scene::Difference> Scene::differencesFrom(const Scene& before) const {
    return fewDifferencesFrom(before, std::numeric_limits<std::size_t>::max()).value_or(std::vector<Difference>());
}

std::optional<std::vector<Scene::Difference>> Scene::fewDifferencesFrom(const Scene& before, std::size_t most) const {
    std::vector<Difference> differences;
    try {
        Entities::compare(before.contents_->entities, contents_->entities, [&](Stored old, Stored now) {
            if (most-- == 0)
                throw Enough();
            if (differ(old, now))
                differences.push_back({old ? old->get() : nullptr, now ? now->get() : nullptr});
        });
    } catch (const Enough&) {
        return std::nullopt;
    }
    return differences;
}

bool Scene::operator==(const Scene& other) const {
    // Leaves the walk at the first difference: the editor asks after each edit, of scenes that may share nothing.
    try {
        Entities::compare(other.contents_->entities, contents_->entities, [](Stored old, Stored now) {
            if (differ(old, now))
                throw Enough();
        });
    } catch (const Enough&) {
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
    contents_->entities.toChange(entity.id, contents_->run) = std::make_shared<const Entity>(entity);
    contents_->nextId = std::max(contents_->nextId, entity.id + 1);
}

void Scene::erase(Id id) {
    link(at(id), false);
    contents_->entities.erase(id, contents_->run);
}

void Scene::link(const Entity& entity, bool linked) {
    const ChangeRun run = contents_->run;
    const auto update = [&](IdSet& set) { linked ? void(set.toChange(entity.id, run)) : set.erase(entity.id, run); };
    update(contents_->byKind[static_cast<std::size_t>(entity.kind)]);
    if (!entity.info().isNode())
        return;
    IdSet& siblings = contents_->children.toChange(entity.parent, run);
    update(siblings);
    if (siblings.empty())
        contents_->children.erase(entity.parent, run);
}

} // namespace raystage
