#pragma once

#include "render/image/picture.h"
#include "scenegraph/model/edit.h"
#include "tests/support/checks.h"

#include <glm/geometric.hpp>

namespace raystage {

/// Reads what stands between the outer braces of a scene file, after its version.
Scene sceneFrom(const std::string& sections);

/// The scene after these `NAME.PROPERTY=VALUE` assignments.
Scene with(Scene scene, const std::vector<std::string>& assignments);

inline Scene edited(const Scene& scene, const Edits& edits) {
    return applyEdits(scene, edits).scene;
}

/// The first entity with this name. Throws if there is none.
const Entity& named(const Scene& scene, std::string_view name);

glm::dvec4 meanOf(const Picture& picture);

inline glm::vec4 pixelAt(const Picture& picture, int x, int y) {
    return picture.overBackdrop(std::size_t(y) * picture.width + x);
}

} // namespace raystage
