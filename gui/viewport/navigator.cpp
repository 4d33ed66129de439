#include "gui/viewport/navigator.h"

#include "gui/document/commands.h"
#include "gui/viewport/transform/drag_edit.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace raystage {
namespace {

/// Leaves a border around the camera's picture.
constexpr double frameFill = 0.94;

/// Of the visible shapes at or under the nodes; with none, of the nodes' origins.
Bounds boundsAlong(const glm::dmat3& axes, const Scene& scene, const std::vector<Id>& nodes) {
    std::vector<PlacedNode> shapes;
    Bounds origins;
    for (const Entity* node : withDescendants(scene, nodes.empty() ? scene.childrenOf(Id::None) : nodes)) {
        const glm::dmat4 toWorld = worldMatrix(scene, node->id);
        origins.include(glm::dvec3(toWorld[3]) * axes);
        if (node->info().family == Family::Shape && isShown(scene, node->id))
            shapes.push_back({node, toWorld});
    }
    const Bounds bounds = boundsOf(shapes, glm::dmat4(transpose(axes)));
    return bounds.empty() ? origins : bounds;
}

} // namespace

Navigator::Navigator(Document& document) : document_(document) {
    connect(&document, &Document::replaced, this, [this] {
        orbit_ = {};
        isCameraLocked_ = false;
        showScene();
    });
    connect(&document, &Document::sceneChanged, this, [this] {
        if (wantsCamera_ && !isInCamera())
            lookThroughCamera(false);
    });
}

bool Navigator::isInCamera() const {
    return wantsCamera_ && activeCamera(document_.scene());
}

glm::dvec2 Navigator::cameraFrame() const {
    const double wider = renderAspect(document_.scene()) / aspect_;
    return frameFill * (wider > 1 ? glm::dvec2(1, 1 / wider) : glm::dvec2(wider, 1));
}

View Navigator::view() const {
    if (!isInCamera())
        return orbit_.view(aspect_);
    const Entity& camera = *activeCamera(document_.scene());
    View view = viewThrough(camera, worldMatrix(document_.scene(), camera.id), renderAspect(document_.scene()));
    view.halfSize /= cameraFrame();
    return view;
}

Orbit Navigator::orbit() const {
    if (!isInCamera())
        return orbit_;
    const View seen = view();
    if (seen == steered_)
        return orbit_;
    // A model that stands whole in the picture turns about its centre; a room, about what is looked at.
    if (sceneBounds_ && !sceneBounds_->empty() && glm::dmat3(seen.toWorld) == glm::dmat3(entered_.toWorld)) {
        const glm::dvec3 eye = glm::dvec3(seen.toWorld[3]) * glm::dmat3(seen.toWorld);
        const double depth = eye.z - sceneBounds_->centre().z;
        const Orbit around = Orbit::matching(seen, depth);
        if (eye.z > sceneBounds_->max.z && sceneBounds_->diagonal() < 6 * around.halfHeight())
            return around;
    }
    return Orbit::matching(seen, subjectDepth_.value_or(orbit_.distance));
}

void Navigator::move(const std::function<void(Orbit&)>& change) {
    if (!isCameraLocked_ || !isInCamera())
        return moveFreely(change);
    measurer_.cancel();
    const Orbit from = orbit();
    Orbit to = from;
    change(to);
    if (to != from)
        steerCamera(from, to);
}

void Navigator::steerCamera(const Orbit& from, const Orbit& to) {
    const Id id = activeCamera(document_.scene())->id;
    DragEdit edit(document_, tr("Move Camera"));
    edit.apply([id, from, to](const Scene& scene) {
        const auto& size = keys::camera::orthographicSize;
        // It is carried along rather than put at the eye, so that it keeps its roll.
        const glm::dmat4 carry =
            from.isOrthographic() ? to.atPivot() * inverse(from.atPivot()) : to.atEye() * inverse(from.atEye());
        Edits edits = placeAt(scene, id, carry * worldMatrix(scene, id));
        if (from.isOrthographic())
            edits.emplace_back(
                setTo(id, size,
                      std::clamp(scene.at(id).get(size) * to.distance / from.distance, size.minimum, size.maximum)));
        return edits;
    });
    orbit_ = to;
    steered_ = view();
    emit changed();
}

void Navigator::lookFrom(glm::dvec3 side, bool flips) {
    moveFreely([&](Orbit& orbit) {
        const bool isThere = dot(glm::dvec3(orbit.atPivot()[2]), side) > 1 - 1e-9;
        orbit.lookFrom(flips && isThere ? -side : side);
        if (!orbit.isOrthographic())
            orbit.look = Orbit::Look::AlongAxis;
    });
}

void Navigator::lookFromOppositeSide() {
    moveFreely([](Orbit& orbit) {
        orbit.lookFrom(std::abs(orbit.elevation) == 90 ? glm::dvec3(0, 0, -orbit.elevation)
                                                       : -glm::dvec3(orbit.atPivot()[2]));
    });
}

void Navigator::setOrthographic(bool isOrthographic) {
    moveFreely(
        [&](Orbit& orbit) { orbit.look = isOrthographic ? Orbit::Look::Orthographic : Orbit::Look::Perspective; });
}

void Navigator::setCameraLocked(bool isLocked) {
    isCameraLocked_ = isLocked;
    if (isLocked && !isInCamera())
        lookThroughCamera(true);
    emit changed();
}

void Navigator::moveFreely(const std::function<void(Orbit&)>& change) {
    measurer_.cancel();
    orbit_ = orbit();
    wantsCamera_ = false;
    change(orbit_);
    emit changed();
}

void Navigator::lookThroughCamera(bool isOn) {
    measurer_.cancel();
    wantsCamera_ = isOn && activeCamera(document_.scene());
    sceneBounds_.reset();
    steered_.reset();
    entered_ = view();
    if (wantsCamera_)
        measure({}, [this](const Bounds& bounds) { sceneBounds_ = bounds; });
    emit changed();
}

void Navigator::measure(const std::vector<Id>& nodes, const std::function<void(const Bounds&)>& done) {
    measurer_.replaceWaiting([axes = glm::dmat3(view().toWorld), scene = document_.scene(),
                              nodes](const auto&) { return boundsAlong(axes, scene, nodes); },
                             done);
}

void Navigator::frame(const std::vector<Id>& nodes) {
    move([](Orbit&) {});
    measure(nodes, [this](const Bounds& bounds) { move([&](Orbit& orbit) { orbit.frame(bounds, aspect_); }); });
}

void Navigator::frameAll() {
    frame({});
}

void Navigator::frameSelected() {
    if (!document_.selection().empty())
        frame(document_.selection());
}

void Navigator::showScene() {
    subjectDepth_.reset();
    lookThroughCamera(true);
    if (!isInCamera())
        return frameAll();
    // So that the free view is near the scene when the user switches to it.
    measure({}, [this](const Bounds& bounds) {
        sceneBounds_ = bounds;
        orbit_ = orbit();
        emit changed();
    });
}

void Navigator::restore(const Orbit& freeOrbit, bool isInCamera) {
    orbit_ = freeOrbit;
    lookThroughCamera(isInCamera);
}

} // namespace raystage
