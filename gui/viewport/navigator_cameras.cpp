#include "gui/viewport/navigator.h"

#include "gui/document/arranging.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"

#include <algorithm>

// Makes cameras see what the free view sees.
#include <QPointer>

namespace raystage {

void Navigator::setCameraFromView() {
    if (document_.jobs().mustWait())
        return document_.inTurn([self = QPointer(this)] {
            if (self)
                self->setCameraFromView();
        });
    const Entity* camera = activeCamera(document_.scene());
    if (!camera)
        return addCamera();
    if (isInCamera())
        return;
    const Plan plan = [&](const Scene& scene) {
        // The camera keeps its lens, and stands where its picture is as wide or as high at the pivot as the view.
        const View through = viewThrough(*camera, glm::dmat4(1), renderAspect(document_.scene()));
        const double halfHeight = orbit_.halfHeight() * cameraFrame().y;
        Orbit stand = orbit_;
        if (!through.isOrthographic)
            stand.distance = halfHeight / through.halfSize.y;
        Edits edits = placeAt(scene, camera->id, stand.atEye());
        if (through.isOrthographic)
            edits.emplace_back(setTo(camera->id, keys::camera::orthographicSize,
                                     camera->get(keys::camera::orthographicSize) * halfHeight / through.halfSize.y));
        return edits;
    };
    if (document_.apply(tr("Set Camera from View"), plan))
        lookThroughCamera(true);
}

void Navigator::addCamera() {
    const Orbit from = orbit();
    Entity camera(Kind::Camera);
    const double zoom =
        viewThrough(camera, glm::dmat4(1), renderAspect(document_.scene())).halfSize.y / from.slope / cameraFrame().y;
    const auto& focalLength = keys::camera::focalLength;
    camera.set(keys::name, "Camera")
        .set(focalLength, std::clamp(camera.get(focalLength) * zoom, focalLength.minimum, focalLength.maximum));
    if (from.isOrthographic())
        camera.set(keys::camera::projection, Projection::Orthographic);
    const double growth = from.halfHeight() * cameraFrame().y /
                          viewThrough(camera, glm::dmat4(1), renderAspect(document_.scene())).halfSize.y;
    const auto add = [=, staging = document_.staging().settings()](const Scene& scene, const std::vector<Id>&) {
        Add placed = addUnderFreeName(scene, camera);
        if (from.isOrthographic())
            placed.entity.set(keys::camera::orthographicSize, camera.get(keys::camera::orthographicSize) * growth);
        setLocalMatrix(placed.entity, from.atEye());
        // A scene with a camera is no longer staged for it, so the ground and the light that it had are made its own.
        Edits edits = activeCamera(scene) ? Edits() : staging;
        append(edits, {placed, setTo(Id::Render, keys::render::camera, placed.entity.id)});
        return Arrangement{edits, {placed.entity.id}};
    };
    arrangeSelection(document_, tr("Add Camera"), add, [this](bool) { lookThroughCamera(true); });
}

} // namespace raystage
