#include "gui/viewport/transform/pivot.h"

#include "gui/viewport/transform/selection.h"
#include "scenegraph/arrange/arrangement.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/transform.h"

#include <glm/matrix.hpp>

#include <set>

namespace raystage {
namespace {

using glm::dvec3;

glm::dmat4 firstRootToWorld(const Scene& scene, const std::vector<Id>& selection) {
    return worldMatrix(scene, highestSelected(scene, selection, selection.front()));
}

std::optional<dvec3> middleInFirstRoot(const Scene& scene, const std::vector<Id>& selection) {
    std::vector<PlacedNode> shapes;
    for (const Id root : outermost(scene, selection))
        std::ranges::copy(visibleNodes(scene, Family::Shape, root), std::back_inserter(shapes));
    const Bounds bounds = boundsOf(shapes);
    const glm::dmat4 toWorld = firstRootToWorld(scene, selection);
    if (bounds.empty() || determinant(toWorld) == 0)
        return std::nullopt;
    return dvec3(inverse(toWorld) * glm::dvec4(bounds.centre(), 1));
}

} // namespace

dvec3 meanOrigin(const Scene& scene, const std::vector<Id>& selection) {
    constexpr std::size_t mostLookedAt = 1000;
    std::set<Id> roots;
    for (std::size_t at = 0; at < selection.size(); at += 1 + selection.size() / mostLookedAt)
        roots.insert(highestSelected(scene, selection, selection[at]));
    dvec3 sum(0);
    for (const Id root : roots)
        sum += dvec3(worldMatrix(scene, root)[3]);
    return sum / double(roots.size());
}

Pivot::Pivot(Document& document) : document_(document) {
    connect(&document, &Document::sceneChanged, this, [this] { frame_.reset(); });
    connect(&document, &Document::selectionChanged, this, &Pivot::measure);
}

const SelectionFrame& Pivot::frame() const {
    if (!frame_) {
        const glm::dmat4 toWorld = firstRootToWorld(document_.scene(), document_.selection());
        frame_ = SelectionFrame{middle_ ? dvec3(toWorld * glm::dvec4(*middle_, 1))
                                        : meanOrigin(document_.scene(), document_.selection()),
                                glm::dmat3(rigidPart(toWorld))};
    }
    return *frame_;
}

void Pivot::setAtMiddle(bool isAtMiddle) {
    if (std::exchange(isAtMiddle_, isAtMiddle) != isAtMiddle)
        measure();
}

void Pivot::measure() {
    measurer_.cancel();
    middle_.reset();
    frame_.reset();
    if (!isAtMiddle_ || document_.selection().empty())
        return;
    measurer_.replaceWaiting([scene = document_.scene(), selection = document_.selection()](
                                 const auto&) { return middleInFirstRoot(scene, selection); },
                             [this](std::optional<dvec3> middle) {
                                 middle_ = middle;
                                 frame_.reset();
                                 emit measured();
                             });
}

} // namespace raystage
