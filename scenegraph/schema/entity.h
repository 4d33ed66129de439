#pragma once

#include "scenegraph/schema/kinds.h"
#include "scenegraph/schema/properties.h"

#include <optional>

namespace raystage {

/// A node, a material, a variant or a block of settings: a kind, and the values that were given for its properties.
class Entity {
public:
    explicit Entity(Kind ofKind, Id withId = Id::None, Id under = Id::None) : kind(ofKind), id(withId), parent(under) {}

    Kind kind;
    Id id;
    Id parent;               ///< None at the top of the hierarchy
    std::string unknownKeys; ///< a JSON object of what a file held beyond the schema, or empty

    const KindInfo& info() const { return infoOf(kind); }

    /// The value that was given, even if it equals the default; null if none was.
    const Value* given(const Property& property) const;
    const Value& value(const Property& property) const;
    /// In no useful order.
    const std::vector<std::pair<const Property*, Value>>& givenValues() const { return values_; }

    template <class T>
    decltype(auto) get(const Key<T>& key) const {
        if constexpr (std::is_same_v<T, typename Key<T>::Stored>)
            return std::get<T>(value(key));
        else
            return static_cast<T>(std::get<int>(value(key)));
    }

    const std::string& name() const { return get(keys::name); }

    /// Gives a value, or with none goes back to the default. Throws if the schema does not allow it.
    void assign(const Property& property, std::optional<Value> value);

    template <class T>
    Entity& set(const Key<T>& key, std::type_identity_t<T> value) {
        assign(key, Key<T>::wrap(std::move(value)));
        return *this;
    }

    bool operator==(const Entity&) const = default;

private:
    std::vector<std::pair<const Property*, Value>> values_; ///< sorted by address
};

/// For Property::appliesTo: whether an entity's property has this value.
template <class T>
auto when(const Key<T>& key, T value) {
    return [&key, value](const Entity& entity) { return entity.get(key) == value; };
}

/// The IDs that a value refers to.
std::span<const Id> referencesIn(const Value& value);

} // namespace raystage
