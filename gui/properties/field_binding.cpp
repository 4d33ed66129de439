#include "gui/properties/field_binding.h"

#include <algorithm>

namespace raystage {

const Value* FieldBinding::commonValue() const {
    const std::vector<const Value*> all = values();
    const auto isAsFirst = [&](const Value* value) { return value == all.front() || *value == *all.front(); };
    return !all.empty() && std::ranges::all_of(all, isAsFirst) ? all.front() : nullptr;
}

void FieldBinding::set(const Value& value, Step step) {
    change([value](const Value&) { return value; }, step, Basis::Present);
}

} // namespace raystage
