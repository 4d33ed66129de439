#include "scenegraph/schema/entity.h"

#include "scenegraph/schema/error.h"

#include <algorithm>

namespace raystage {

const Value* Entity::given(const Property& property) const {
    for (const auto& [key, value] : values_)
        if (key == &property)
            return &value;
    return nullptr;
}

const Value& Entity::value(const Property& property) const {
    const Value* found = given(property);
    return found ? *found : property.defaultValue;
}

void Entity::assign(const Property& property, std::optional<Value> value) {
    if (!info().has(property))
        throw Error("a {} has no property {}", info().key, property.key);
    if (value)
        checkValue(property, *value);
    std::erase_if(values_, [&](const auto& entry) { return entry.first == &property; });
    if (value) {
        const auto place =
            std::ranges::lower_bound(values_, &property, {}, [](const auto& entry) { return entry.first; });
        values_.emplace(place, &property, std::move(*value));
    }
}

std::span<const Id> referencesIn(const Value& value) {
    if (const auto* one = std::get_if<Id>(&value))
        return {one, 1};
    if (const auto* several = std::get_if<std::vector<Id>>(&value))
        return *several;
    return {};
}

} // namespace raystage
