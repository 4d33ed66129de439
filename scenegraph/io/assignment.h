#pragma once

#include "scenegraph/model/edit.h"

// Properties set from text, as `--set` does.
namespace raystage {

/// Reads a value as it is typed: `0.5`, `1,0,0`, `#ff8800`, `studio`, a name, or a path.
Value parseValue(const Scene& scene, const Property& property, const std::string& text);

/// `NAME.PROPERTY=VALUE`, where NAME is `render`, `world`, or the name of nodes or materials.
struct Assignment {
    explicit Assignment(const std::string& text);

    bool findsTargetIn(const Scene& scene) const;
    /// Sets the property of everything with that name that has it. Throws if nothing does.
    Edits editsFor(const Scene& scene) const;

    std::string target, key, value;
};

} // namespace raystage
