#pragma once

#include "scenegraph/model/scene.h"

namespace raystage {

/// Adds an entity under its own, unused ID. Its parent must exist.
struct Add {
    Entity entity;
};

/// Removes an entity and all that is under it. References to it then count as empty.
struct Remove {
    Id id;
};

/// Gives a property a value; no value means the default.
struct Set {
    Id id;
    const Property* property;
    std::optional<Value> value;
};

/// Moves a node in the hierarchy, leaving its own transform as it is.
struct Reparent {
    Id id;
    Id parent;
};

/// Replaces the keys that an entity carries for other programs.
struct Annotate {
    Id id;
    std::string unknownKeys;
};

using Edit = std::variant<Add, Remove, Set, Reparent, Annotate>;
using Edits = std::vector<Edit>;

template <class T>
Set setTo(Id id, const Key<T>& key, std::type_identity_t<T> value) {
    return {id, &key, Key<T>::wrap(std::move(value))};
}

struct Change {
    Scene scene;
    Edits inverse; ///< leads from `scene` back to where it came from
};

/// Applies all of the edits, or throws.
Change applyEdits(const Scene& scene, const Edits& edits);

void append(Edits& edits, Edits more);

/// Leads from one state of an entity to another. Giving the default is a change too, since staging then leaves it
/// alone.
Edits editsBetween(const Entity& before, const Entity& after);

} // namespace raystage
