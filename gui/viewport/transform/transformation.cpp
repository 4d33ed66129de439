#include "gui/viewport/transform/transformation.h"

#include "gui/viewport/overlays.h"
#include "gui/viewport/transform/selection.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"

#include <glm/ext/matrix_transform.hpp>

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

Transformation::Transformation(Document& document, Operation operation, dvec3 pivot)
    : operation_(operation), pivot_(pivot), roots_(selectedRoots(document.scene(), document.selection())),
      edit_(document, nameOf(operation)) {
    bool movesShapes = false;
    for (const Id id : roots_) {
        const KindInfo& info = document.scene().at(id).info();
        movesShapes |= info.family == Family::Shape || document.scene().hasChildren(id);
        if (operation == Operation::Move)
            edit_.cover(id, keys::node::position);
        else
            edit_.coverPlacement(id);
        if (info.kind == Kind::AreaLight)
            edit_.cover(id, keys::light::size);
    }
    if (movesShapes)
        groundPin_ = pinnedGround(document);
    if (!groundPin_.empty())
        edit_.cover(Id::World, keys::world::groundHeight);
}

void Transformation::apply(const dmat4& change, bool isLocal) {
    edit_.apply([&](const Scene& scene) {
        if (change == dmat4(1))
            return Edits();
        Edits edits = groundPin_;
        for (const Id id : roots_)
            append(edits, editsFor(scene.at(id), change, isLocal));
        return edits;
    });
}

Edits Transformation::editsFor(const Entity& node, const dmat4& change, bool isLocal) const {
    const dmat4 toWorld = worldMatrix(edit_.start(), node.id);
    const dmat3 ownAxes(rigidPart(toWorld));
    const dmat4 axes(isLocal ? ownAxes : dmat3(1));
    dmat4 inWorld = axes * change * transpose(axes);
    if (operation_ != Operation::Move)
        inWorld = translate(dmat4(1), pivot_) * inWorld * translate(dmat4(1), -pivot_);
    Edits edits = placeAt(edit_.start(), node.id, inWorld * toWorld);
    if (operation_ != Operation::Scale)
        return edits;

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
    const Plan plan = [selection = document.selection(),
                       floor = floorHeight(document.staging().scene())](const Scene& scene) {
        Edits edits;
        for (const Id id : selectedRoots(scene, selection)) {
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
