#include "scenegraph/staging/stage.h"

#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/staging/framing.h"

#include <algorithm>

namespace raystage {
namespace {

using namespace keys;

/// Leaves room around the model for its shadow.
constexpr double frameFill = 0.78;

template <class T>
void suggest(Edits& edits, const Scene& scene, const Key<T>& key, T value) {
    if (!scene.world().given(key))
        edits.emplace_back(setTo(Id::World, key, value));
}

Edits studioLighting(const Scene& scene) {
    Edits edits;
    suggest(edits, scene, world::environment, EnvironmentKind::Studio);
    if (!scene.world().given(world::environment) || scene.world().get(world::environment) == EnvironmentKind::Studio)
        suggest(edits, scene, world::backdrop, Backdrop::Color);
    return edits;
}

std::string stagingMark(const std::string& cameraName) {
    return "stage:" + cameraName;
}

/// The mark holds the camera's name, so one that was renamed or duplicated is the user's own.
const Entity* earlierCamera(const Scene& scene) {
    for (const Entity* camera : scene.all(Kind::Camera))
        if (camera->parent == Id::None && camera->get(origin) == stagingMark(camera->name()))
            return camera;
    return nullptr;
}

/// An earlier one keeps its lens, but for what framing cannot allow for.
Entity framingCamera(const Scene& scene, std::span<const PlacedNode> shapes, const Entity* earlier) {
    Entity camera = earlier ? *earlier : Entity(Kind::Camera, scene.nextId()).set(camera::focalLength, 70);
    if (const std::string unused = unusedName(scene, "Camera"); !earlier || unused == "Camera")
        camera.set(name, unused).set(origin, stagingMark(unused));
    camera.assign(camera::projection, std::nullopt);
    camera.assign(camera::shift, std::nullopt);
    const double aspect = double(scene.render().get(render::width)) / scene.render().get(render::height);
    View view = viewThrough(camera, orbitOrientation(studioAzimuth, studioElevation), aspect);
    const glm::dvec3 eye =
        triangleCountOf(shapes) == 0 ? glm::dvec3(view.toWorld[2]) * 8.0 : framingPosition(shapes, view, frameFill);
    view.toWorld[3] = {eye, 1};
    setLocalMatrix(camera, view.toWorld);
    if (const Bounds seen = boundsOf(shapes, inverse(view.toWorld)); !seen.empty())
        camera.set(camera::focusDistance, std::max(-seen.centre().z, camera::focusDistance.minimum));
    return camera;
}

Edits changesBetween(const Entity& before, const Entity& after) {
    Edits edits;
    for (const Property* property : after.info().properties)
        if (before.value(*property) != after.value(*property))
            edits.emplace_back(Set{after.id, property, after.value(*property)});
    return edits;
}

bool hasLight(const Scene& scene) {
    if (!visibleNodes(scene, Family::Light).empty())
        return true;
    return std::ranges::any_of(visibleNodes(scene, Family::Shape), [&](const PlacedNode& shape) {
        return std::ranges::any_of(shape.node->get(shape::materials),
                                   [&](Id id) { return scene.find(id) && givesLight(scene.at(id)); });
    });
}

} // namespace

Edits stage(const Scene& scene) {
    const std::vector<PlacedNode> shapes = visibleNodes(scene, Family::Shape);
    const Bounds bounds = boundsOf(shapes);
    Edits edits = studioLighting(scene);
    suggest(edits, scene, world::ground, true);
    suggest(edits, scene, world::groundHeight, bounds.empty() ? 0 : bounds.min.z);
    const Entity* earlier = earlierCamera(scene);
    const Entity camera = framingCamera(scene, shapes, earlier);
    append(edits, earlier ? changesBetween(*earlier, camera) : Edits{Add{camera}});
    edits.emplace_back(setTo(Id::Render, render::camera, camera.id));
    return edits;
}

Edits clearStage() {
    return {Set{Id::World, &world::environment}, Set{Id::World, &world::backdrop}, Set{Id::World, &world::ground},
            Set{Id::World, &world::groundHeight}};
}

Edits completeForRender(const Scene& scene) {
    if (!activeCamera(scene))
        return stage(scene);
    return scene.world().given(world::environment) || hasLight(scene) ? Edits() : studioLighting(scene);
}

} // namespace raystage
