#pragma once

#include "gui/properties/fields.h"

namespace raystage {

/// Ties a field to one option of a plugin, as a Binding does to a property in the scene.
struct OptionBinding {
    const Property& property;
    std::function<Value()> value;
    std::function<void(const Value&)> set; ///< as part of a gesture
    std::function<void()> endGesture, cancelGesture;
};

/// The main widget is named "option.KEY".
Field makeOptionField(const OptionBinding& binding);

} // namespace raystage
