#include "scenegraph/model/edit.h"

#include "scenegraph/schema/error.h"
#include "scenegraph/schema/limits.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace raystage {

/// Applies edits to its own copy of a scene, and records how to take them back.
class SceneEditor {
public:
    explicit SceneEditor(Scene scene) : scene_(std::move(scene)) { scene_.detach(); }

    void operator()(const Add& add) {
        const Entity& entity = add.entity;
        if (entity.id == Id::None || entity.id > largestId || scene_.find(entity.id))
            throw Error("the ID {} is not free", fmt::underlying(entity.id));
        if (entity.info().family == Family::Settings)
            throw Error("a scene has only one {}", entity.info().key);
        checkParent(entity, entity.parent);
        scene_.store(entity);
        placed_.push_back(entity.id);
        finish(entity.id, Remove{entity.id});
    }

    void operator()(const Remove& remove) {
        const Entity& top = scene_.at(remove.id);
        if (top.info().family == Family::Settings)
            throw Error("the {} settings cannot be removed", top.info().key);
        std::vector<const Entity*> doomed = scene_.descendantsOf(remove.id);
        doomed.insert(doomed.begin(), &top);
        for (const Entity* entity : doomed | std::views::reverse) {
            undo_.emplace_back(Add{*entity});
            scene_.erase(entity->id);
        }
    }

    void operator()(const Set& set) {
        Entity entity = scene_.at(set.id);
        const Value* old = entity.given(*set.property);
        Set inverse{set.id, set.property, old ? std::optional(*old) : std::nullopt};
        entity.assign(*set.property, set.value);
        // What stays shared costs nothing to compare. But a stand-in may equal the asset that replaces it.
        if (inverse.value != set.value || set.property->type == Type::Mesh || set.property->type == Type::Image)
            scene_.store(entity);
        finish(set.id, std::move(inverse));
    }

    void operator()(const Reparent& move) {
        Entity entity = scene_.at(move.id);
        checkParent(entity, move.parent);
        if (scene_.isInside(move.parent, move.id))
            throw Error("\"{}\" cannot be put inside itself", entity.name());
        undo_.emplace_back(Reparent{move.id, std::exchange(entity.parent, move.parent)});
        scene_.store(entity);
        placed_.push_back(move.id);
        for (const Entity* carried : scene_.descendantsOf(move.id))
            placed_.push_back(carried->id);
    }

    void operator()(const Annotate& note) {
        Entity entity = scene_.at(note.id);
        undo_.emplace_back(Annotate{note.id, std::exchange(entity.unknownKeys, note.unknownKeys)});
        scene_.store(entity);
    }

    Change result() && {
        // Checked last, so that an entity may refer to one that a later edit adds.
        for (const Id id : changed_)
            if (const Entity* entity = scene_.find(id))
                checkReferences(*entity);
        checkNesting();
        std::ranges::reverse(undo_);
        return {std::move(scene_), std::move(undo_)};
    }

private:
    static constexpr Id largestId{1u << 31};

    void finish(Id id, Edit inverse) {
        changed_.push_back(id);
        undo_.push_back(std::move(inverse));
    }

    void checkParent(const Entity& child, Id parent) const {
        if (parent != Id::None && !(child.info().isNode() && scene_.at(parent).info().isNode()))
            throw Error("a {} cannot be put under a {}", child.info().key, scene_.at(parent).info().key);
    }

    void checkReferences(const Entity& entity) const {
        for (const auto& [property, value] : entity.givenValues())
            for (const Id id : referencesIn(value))
                if (const Entity* target = scene_.find(id);
                    target && !(property->takesAnyNode ? target->info().isNode() : target->kind == property->target))
                    throw Error("{} must be {}, and \"{}\" is a {}", property->key, describeValues(*property),
                                target->name(), target->info().key);
    }

    void checkNesting() const {
        std::unordered_map<Id, std::size_t> depths{{Id::None, 0}};
        std::vector<Id> unmeasured;
        for (Id id : placed_) {
            for (; scene_.find(id) && !depths.contains(id); id = scene_.at(id).parent)
                unmeasured.push_back(id);
            for (; !unmeasured.empty(); unmeasured.pop_back()) {
                const std::size_t depth = depths.at(id) + 1;
                if (depth > limits::nesting)
                    throw Error("nodes are nested more than {} deep, which is the limit", limits::nesting);
                depths[id = unmeasured.back()] = depth;
            }
        }
    }

    Scene scene_;
    Edits undo_;
    std::vector<Id> changed_, placed_;
};

Change applyEdits(const Scene& scene, const Edits& edits) {
    SceneEditor editor(scene);
    for (const Edit& edit : edits)
        std::visit(editor, edit);
    return std::move(editor).result();
}

void append(Edits& edits, Edits more) {
    std::ranges::move(more, std::back_inserter(edits));
}

Edits editsBetween(const Entity& before, const Entity& after) {
    Edits edits;
    if (after.parent != before.parent)
        edits.emplace_back(Reparent{after.id, after.parent});
    for (const Property* property : after.info().properties) {
        const Value *old = before.given(*property), *now = after.given(*property);
        if (old && now ? *old != *now : old != now)
            edits.emplace_back(Set{after.id, property, now ? std::optional(*now) : std::nullopt});
    }
    return edits;
}

} // namespace raystage
