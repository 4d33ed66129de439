#include "gui/viewport/input/surface_tools.h"

#include "gui/viewport/drawing.h"
#include "gui/viewport/transform/drag_edit.h"
#include "gui/viewport/viewport.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"

#include <algorithm>
#include <cmath>

namespace raystage {
namespace {

using glm::dvec3;

std::vector<Id> selectedOf(const Document& document, Family family) {
    std::vector<Id> nodes;
    for (const KindInfo& info : allKinds())
        if (info.family == family)
            for (const Entity* node : document.scene().all(info.kind))
                if (std::ranges::binary_search(document.selection(), node->id))
                    nodes.push_back(node->id);
    return nodes;
}

/// On a shape, or else on the ground.
std::optional<dvec3> pointUnder(const Viewport& viewport, QPointF pointer) {
    const Scene& scene = viewport.document().staging().scene();
    if (const double depth = viewport.shown().depthAt(viewport.imagePixelAt(pointer)); std::isfinite(depth))
        return viewport.lens().pointAt(toPixel(pointer), depth);
    if (scene.world().get(keys::world::ground))
        return viewport.lens().pointOnPlane(toPixel(pointer), {0, 0, floorHeight(scene)}, {0, 0, 1});
    return std::nullopt;
}

class FocusGesture : public Gesture {
public:
    explicit FocusGesture(Viewport& viewport)
        : viewport_(viewport), start_(viewport.document().scene()),
          cameras_(selectedOf(viewport.document(), Family::Camera)),
          edit_(viewport.document(), Viewport::tr("Focus Camera")) {
        if (const Entity* active = activeCamera(start_); active && cameras_.empty())
            cameras_.push_back(active->id);
    }

    void follow(QPointF pointer, Qt::KeyboardModifiers) override {
        const std::optional<dvec3> point = pointUnder(viewport_, pointer);
        if (!point)
            return;
        Edits edits;
        for (const Id id : cameras_) {
            const glm::dmat4 toWorld = rigidPart(worldMatrix(start_, id));
            const double depth = dot(dvec3(toWorld[3]) - *point, dvec3(toWorld[2]));
            if (depth < keys::camera::focusDistance.minimum || depth > keys::camera::focusDistance.maximum)
                continue;
            append(edits, {setTo(id, keys::camera::focusDistance, depth), setTo(id, keys::camera::depthOfField, true)});
            news_ = Viewport::tr("Focused at %1 m").arg(depth, 0, 'g', 4);
        }
        if (!edits.empty())
            edit_.apply([edits](const Scene&) { return edits; });
    }

    void confirm() override {
        edit_.finish();
        emit viewport_.document().announced(news_);
    }

    void cancel() override { edit_.cancel(); }
    QString hint() const override { return news_; }

private:
    Viewport& viewport_;
    Scene start_;
    std::vector<Id> cameras_;
    DragEdit edit_;
    QString news_ = Viewport::tr("There is no surface in front of a camera here");
};

/// The shading normal comes from the tracer, whose last answer may arrive after the gesture has ended.
struct HighlightDrag {
    DragEdit edit;
    std::vector<Id> lights;
    Lens lens;
    std::optional<dvec3> firstPoint; ///< from which the lights' distances are kept
    int asked = 0, answered = 0;
    bool isReleased = false;

    void place(const std::vector<TracedRay>& rays) {
        if (rays.empty())
            return;
        const auto seen = std::ranges::find_if(rays.begin() + 1, rays.end(),
                                               [](const TracedRay& ray) { return ray.kind != RayKind::CutOut; }) -
                          1;
        if (!std::isfinite(seen->length) || seen->normal == dvec3(0))
            return;
        const dvec3 point = seen->origin + seen->direction * seen->length, first = firstPoint.value_or(point);
        firstPoint = first;
        Orbit stand{point};
        stand.lookFrom(reflect(-lens.towardsEye(point), seen->normal));
        edit.apply([lights = lights, stand, first](const Scene& scene) mutable {
            Edits edits;
            for (const Id id : lights) {
                stand.distance = distance(dvec3(worldMatrix(scene, id)[3]), first);
                append(edits, placeAt(scene, id, stand.atEye()));
            }
            return edits;
        });
    }

    void finishIfDone() {
        if (isReleased && answered == asked)
            edit.finish();
    }
};

class HighlightGesture : public Gesture {
public:
    explicit HighlightGesture(Viewport& viewport)
        : viewport_(viewport),
          drag_(std::make_shared<HighlightDrag>(DragEdit(viewport.document(), Viewport::tr("Place Light")),
                                                selectedOf(viewport.document(), Family::Light), viewport.lens())) {
        if (drag_->lights.empty())
            emit viewport.document().announced(Viewport::tr("Select a light first"));
    }

    void follow(QPointF pointer, Qt::KeyboardModifiers) override {
        if (drag_->lights.empty() || !viewport_.rect().contains(pointer.toPoint()))
            return;
        viewport_.inspect(pointer, [drag = drag_, question = ++drag_->asked](const std::vector<TracedRay>& rays) {
            drag->answered = question;
            drag->place(rays);
            drag->finishIfDone();
        });
    }

    void confirm() override {
        drag_->isReleased = true;
        drag_->finishIfDone();
    }

    void cancel() override { drag_->edit.cancel(); }

private:
    Viewport& viewport_;
    std::shared_ptr<HighlightDrag> drag_;
};

} // namespace

std::unique_ptr<Gesture> makeFocusGesture(Viewport& viewport) {
    return std::make_unique<FocusGesture>(viewport);
}

std::unique_ptr<Gesture> makeHighlightGesture(Viewport& viewport) {
    return std::make_unique<HighlightGesture>(viewport);
}

} // namespace raystage
