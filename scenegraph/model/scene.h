#pragma once

#include "scenegraph/model/id_map.h"
#include "scenegraph/schema/entity.h"

namespace raystage {

/// An immutable value. Copies share everything, so a snapshot is safe to hand to another thread.
/// The only way to a different scene is `applyEdits` in edit.h.
class Scene {
public:
    /// `unknownKeys` is a JSON object of what a file held at its top level beyond the format.
    explicit Scene(std::string unknownKeys = {});

    /// Null if there is no such entity. The pointer lasts as long as this scene.
    const Entity* find(Id id) const;
    /// Throws if there is no such entity.
    const Entity& at(Id id) const;
    const Entity& render() const { return at(Id::Render); }
    const Entity& world() const { return at(Id::World); }

    // Lists are in the order of creation.
    std::vector<Id> childrenOf(Id parent) const;
    bool hasChildren(Id parent) const { return children_.find(parent) != nullptr; }
    std::vector<const Entity*> all() const;
    std::vector<const Entity*> all(Kind kind) const;
    /// Everything under `parent`, each node before its children.
    std::vector<const Entity*> descendantsOf(Id parent) const;
    bool isInside(Id node, Id ancestor) const;

    /// The first ID that has never been used.
    Id nextId() const { return nextId_; }
    const std::string& unknownKeys() const { return *unknownKeys_; }

    /// One entity in two versions of a scene; null where it is absent.
    struct Difference {
        const Entity* before;
        const Entity* after;
    };
    /// Takes time in proportion to what differs, if the scenes share a history.
    std::vector<Difference> differencesFrom(const Scene& before) const;
    bool operator==(const Scene& other) const;

private:
    friend class SceneEditor;
    void store(const Entity& entity);
    void erase(Id id);
    void link(const Entity& entity, bool linked);

    IdMap<std::shared_ptr<const Entity>> entities_;
    IdMap<IdSet> children_;
    std::array<IdSet, kindCount> byKind_;
    Id nextId_ = Id::None;
    std::shared_ptr<const std::string> unknownKeys_;
};

constexpr Id operator+(Id id, std::uint32_t steps) {
    return static_cast<Id>(static_cast<std::uint32_t>(id) + steps);
}

} // namespace raystage
