#include "scenegraph/staging/stage.h"

#include "scenegraph/model/names.h"
#include "scenegraph/model/reimport.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/staging/framing.h"

#include <algorithm>
#include <unordered_set>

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

Edits studioWithGround(const Scene& scene, const std::function<double()>& lowestPoint) {
    Edits edits = studioLighting(scene);
    suggest(edits, scene, world::ground, true);
    if (!scene.world().given(world::groundHeight))
        edits.emplace_back(setTo(Id::World, world::groundHeight, lowestPoint()));
    return edits;
}

std::string stagingMark(const std::string& cameraName) {
    return "stage:" + cameraName;
}

bool hasStagedOrientation(const Entity& camera) {
    const glm::dmat3 actual(rigidPart(localMatrix(camera))), staged(orbitOrientation(studioAzimuth, studioElevation));
    return distance(actual[1], staged[1]) + distance(actual[2], staged[2]) < 1e-5;
}

/// Exporters leave their own cameras in a model, pointing anywhere.
Edits skipStrayCameras(const Scene& scene) {
    std::vector<Id> cameras;
    for (const Entity* camera : scene.all(Kind::Camera)) {
        if (importedGroupAround(scene, camera->id) == Id::None)
            return {};
        cameras.push_back(camera->id);
    }
    return cameras.empty() ? Edits() : Edits{setTo(Id::Render, queue::skippedCameras, cameras)};
}

std::vector<PlacedNode> shapesShownIn(std::span<const Scene> looks) {
    if (looks.size() == 1)
        return visibleNodes(looks.front(), Family::Shape);
    std::vector<PlacedNode> shapes;
    std::unordered_set<Id> met;
    for (const Scene& look : looks)
        std::ranges::copy_if(visibleNodes(look, Family::Shape), std::back_inserter(shapes),
                             [&](const PlacedNode& shape) { return met.insert(shape.node->id).second; });
    return shapes;
}

/// An earlier one keeps its lens, but for what framing cannot allow for.
Entity framingCamera(const Scene& scene, std::span<const PlacedNode> shapes, const Entity* earlier) {
    Entity camera = earlier ? *earlier : Entity(Kind::Camera, scene.nextId()).set(camera::focalLength, 70);
    if (const std::string unused = unusedName(scene, "Camera"); !earlier || unused == "Camera")
        camera.set(name, unused).set(origin, stagingMark(unused));
    camera.assign(camera::projection, std::nullopt);
    camera.assign(camera::shift, std::nullopt);
    View view = viewThrough(camera, orbitOrientation(studioAzimuth, studioElevation), renderAspect(scene));
    const glm::dvec3 eye =
        triangleCountOf(shapes) == 0 ? glm::dvec3(view.toWorld[2]) * 8.0 : framingPosition(shapes, view, frameFill);
    view.toWorld[3] = {eye, 1};
    setLocalMatrix(camera, view.toWorld);
    if (const Bounds seen = boundsOf(shapes, inverse(view.toWorld)); !seen.empty())
        camera.set(camera::focusDistance, std::max(-seen.centre().z, camera::focusDistance.minimum));
    return camera;
}

bool hasLight(const Scene& scene) {
    if (!visibleNodes(scene, Family::Light).empty())
        return true;
    if (std::ranges::none_of(scene.all(Kind::Material), [](const Entity* material) { return givesLight(*material); }))
        return false;
    return std::ranges::any_of(visibleNodes(scene, Family::Shape), [&](const PlacedNode& shape) {
        return std::ranges::any_of(shape.node->get(shape::materials),
                                   [&](Id id) { return scene.find(id) && givesLight(scene.at(id)); });
    });
}

} // namespace

const Entity* stagedCamera(const Scene& scene) {
    // The mark holds the camera's name, so it no longer fits one that was renamed.
    for (const Entity* camera : scene.all(Kind::Camera))
        if (camera->parent == Id::None && camera->get(origin) == stagingMark(camera->name()) &&
            hasStagedOrientation(*camera))
            return camera;
    return nullptr;
}

Edits stage(const Scene& scene) {
    return stageAround(scene, {&scene, 1});
}

Edits stageAround(const Scene& scene, std::span<const Scene> looks) {
    const std::vector<PlacedNode> shapes = shapesShownIn(looks);
    Edits edits = studioWithGround(scene, [&] {
        const Bounds bounds = boundsOf(shapes);
        return bounds.empty() ? 0 : bounds.min.z;
    });
    const Entity* earlier = stagedCamera(scene);
    const Entity camera = framingCamera(scene, shapes, earlier);
    append(edits, earlier ? editsBetween(*earlier, camera) : Edits{Add{camera}});
    edits.emplace_back(setTo(Id::Render, render::camera, camera.id));
    append(edits, skipStrayCameras(scene));
    return edits;
}

Edits clearStage(const Scene& scene) {
    Edits edits{Set{Id::World, &world::environment}, Set{Id::World, &world::ground},
                Set{Id::World, &world::groundHeight}};
    const Scene lit = applyEdits(scene, worldForRender(scene, [] { return 0.0; })).scene;
    if (lit.world().get(world::environment) != EnvironmentKind::Studio)
        append(edits, {Set{Id::World, &world::strength}, Set{Id::World, &world::rotation}});
    if (scene.world().get(world::backdrop) == Backdrop::Environment)
        edits.emplace_back(Set{Id::World, &world::backdrop});
    return edits;
}

Edits completeForRender(const Scene& scene) {
    return activeCamera(scene) ? worldForRender(scene, {}) : stage(scene);
}

Edits worldForRender(const Scene& scene, const std::function<double()>& lowestPoint) {
    if (!activeCamera(scene))
        return studioWithGround(scene, lowestPoint);
    return scene.world().given(world::environment) || hasLight(scene) ? Edits() : studioLighting(scene);
}

} // namespace raystage
