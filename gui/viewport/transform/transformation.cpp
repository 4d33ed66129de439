#include "gui/viewport/transform/transformation.h"

#include "gui/viewport/overlays.h"
#include "gui/viewport/transform/pivot.h"
#include "scenegraph/arrange/arrangement.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace raystage {
namespace {

using glm::dmat3;
using glm::dmat4;
using glm::dvec3;

/// An automatic ground follows the lowest object, so nothing could be lifted off it. This holds it where it is.
Edits pinnedGround(const Document& document) {
    Edits edits = document.staging().settings();
    std::erase_if(edits, [](const Edit& edit) { return std::get<Set>(edit).property != &keys::world::groundHeight; });
    return edits;
}

Edits positionOnly(Edits edits) {
    std::erase_if(edits, [](const Edit& edit) { return std::get<Set>(edit).property != &keys::node::position; });
    return edits;
}

} // namespace

QString nameOf(Operation operation) {
    if (operation == Operation::Move)
        return Document::tr("Move");
    return operation == Operation::Rotate ? Document::tr("Rotate") : Document::tr("Scale");
}

/// It may work on another thread.
class Transformation::Planner {
public:
    Planner(const Document& document, Operation operation, dvec3 pivot)
        : operation_(operation), pivot_(pivot), nodes_(document.selection()), groundPin_(pinnedGround(document)) {}

    /// A command that was given before the gesture may have selected other nodes since it began.
    void catchUp(const Document& document) {
        if (nodes_ == document.selection())
            return;
        nodes_ = document.selection();
        if (!nodes_.empty())
            pivot_ = meanOrigin(document.scene(), nodes_);
    }

    Edits plan(const Scene& scene, const dmat4& change, bool isLocal) {
        if (!std::exchange(hasRoots_, true))
            keepRoots(scene);
        if (change == dmat4(1))
            return {};
        Edits edits = groundPin_;
        for (const Id id : nodes_)
            append(edits, editsFor(scene, scene.at(id), change, isLocal));
        return edits;
    }

private:
    void keepRoots(const Scene& scene) {
        nodes_ = outermost(scene, nodes_);
        if (std::ranges::none_of(
                nodes_, [&](Id id) { return scene.at(id).info().family == Family::Shape || scene.hasChildren(id); }))
            groundPin_.clear();
    }

    Edits editsFor(const Scene& scene, const Entity& node, const dmat4& change, bool isLocal) const;

    Operation operation_;
    dvec3 pivot_;
    std::vector<Id> nodes_;
    bool hasRoots_ = false;
    Edits groundPin_;
};

Transformation::Transformation(Document& document, Operation operation, dvec3 pivot)
    : planner_(std::make_shared<Planner>(document, operation, pivot)),
      edit_(document, nameOf(operation), document.jobs().mustWait() ? SIZE_MAX : document.selection().size()) {
    document.inTurn([planner = planner_, &document] { planner->catchUp(document); });
}

void Transformation::apply(const dmat4& change, bool isLocal) {
    edit_.apply(
        [planner = planner_, change, isLocal](const Scene& scene) { return planner->plan(scene, change, isLocal); });
}

Edits Transformation::Planner::editsFor(const Scene& scene, const Entity& node, const dmat4& change,
                                        bool isLocal) const {
    const dmat4 toWorld = worldMatrix(scene, node.id);
    const dmat3 ownAxes(rigidPart(toWorld));
    const dmat4 axes(isLocal ? ownAxes : dmat3(1));
    dmat4 inWorld = axes * change * transpose(axes);
    if (operation_ != Operation::Move)
        inWorld = translate(dmat4(1), pivot_) * inWorld * translate(dmat4(1), -pivot_);
    Edits edits = placeAt(scene, node.id, inWorld * toWorld);
    if (operation_ != Operation::Scale)
        return operation_ == Operation::Move ? positionOnly(std::move(edits)) : edits;

    const dvec3 factors(change[0].x, change[1].y, change[2].z);
    if (node.kind == Kind::AreaLight) {
        // Lights ignore their scale, so it is the size that grows.
        const dmat3 stretched = dmat3(inWorld) * ownAxes;
        const auto& size = keys::light::size;
        edits = positionOnly(edits);
        edits.emplace_back(setTo(
            node.id, size, max(node.get(size) * glm::dvec2(length(stretched[0]), length(stretched[1])), size.minimum)));
    } else if (isLocal || factors == dvec3(factors.x)) {
        // Taking the matrix apart again would spread a mirroring or a zero over the rotation.
        edits = positionOnly(edits);
        edits.emplace_back(setTo(node.id, keys::node::scale, node.get(keys::node::scale) * factors));
    }
    return edits;
}

void dropToGround(Document& document) {
    if (document.jobs().mustWait())
        return document.inTurn([&document] { dropToGround(document); });
    const Plan plan = [selection = document.selection(),
                       floor = floorHeight(document.staging().scene())](const Scene& scene) {
        Edits edits;
        for (const Id id : outermost(scene, selection)) {
            const Bounds bounds = boundsOf(visibleNodes(scene, Family::Shape, id));
            if (bounds.empty() || std::abs(floor - bounds.min.z) <= 1e-9 * bounds.diagonal())
                continue;
            const dmat4 fall = translate(dmat4(1), {0, 0, floor - bounds.min.z});
            append(edits, positionOnly(placeAt(scene, id, fall * worldMatrix(scene, id))));
        }
        return edits;
    };
    document.applyInBackground(Document::tr("Drop to Ground"), plan, [](const Scene&) {});
}

} // namespace raystage
