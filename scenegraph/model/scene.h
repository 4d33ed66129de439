#pragma once

#include "scenegraph/schema/entity.h"

#include <memory>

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
    bool hasChildren(Id parent) const;
    /// The ID of every node.
    std::vector<Id> nodeIds() const;
    std::vector<const Entity*> all() const;
    std::vector<const Entity*> all(Kind kind) const;
    /// Everything under `parent`, each node before its children.
    std::vector<const Entity*> descendantsOf(Id parent) const;
    bool isInside(Id node, Id ancestor) const;

    /// The first ID that has never been used.
    Id nextId() const;
    /// For going back to this scene from a later one, whose IDs must stay used.
    Scene withIdsUsedBy(const Scene& later) const;
    const std::string& unknownKeys() const;

    /// One entity in two versions of a scene; null where it is absent.
    struct Difference {
        const Entity* before;
        const Entity* after;
    };
    /// Takes time in proportion to what differs, if the scenes share a history.
    std::vector<Difference> differencesFrom(const Scene& before) const;
    /// The same, but gives up once it has looked at more than `most` entities.
    std::optional<std::vector<Difference>> fewDifferencesFrom(const Scene& before, std::size_t most) const;
    bool operator==(const Scene& other) const;

    /// Freeing takes as long as the scene is large, and falls to whichever thread drops the last copy. A thread that
    /// must not wait names a function that has it done elsewhere.
    static void delegateFreeingOnThisThread(void (*runElsewhere)(std::function<void()> freeing));

private:
    friend class SceneEditor;
    struct Contents;
    /// Takes contents of its own, which the functions below may then change.
    void detach();
    void hold(Contents contents);
    void store(const Entity& entity);
    void erase(Id id);
    void link(const Entity& entity, bool linked);

    std::shared_ptr<Contents> contents_;
};

constexpr Id operator+(Id id, std::uint32_t steps) {
    return static_cast<Id>(static_cast<std::uint32_t>(id) + steps);
}

} // namespace raystage
