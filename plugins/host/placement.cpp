#include "plugins/host/placement.h"

#include "scenegraph/model/objects.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <utility>

namespace raystage {
namespace {

constexpr glm::dmat3 yUpToZUp{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};

std::string upAxisOf(const glm::dmat3& toRaystage) {
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int column) { return std::abs(toRaystage[column].z); });
    return fmt::format("{}{}", toRaystage[axis].z < 0 ? "-" : "", "XYZ"[axis]);
}

Scene transformed(const Scene& scene, const glm::dmat4& change) {
    Edits edits;
    for (const Id id : scene.childrenOf(Id::None))
        append(edits, placeAt(scene, id, change * localMatrix(scene.at(id))));
    return applyEdits(scene, edits).scene;
}

/// These lengths are in metres of the world, so they do not follow the scale of a node.
Scene withLengthsScaled(const Scene& scene, double factor) {
    Edits edits;
    for (const Entity* entity : scene.all())
        for (const Key<double>* key : {&keys::camera::orthographicSize, &keys::material::absorptionDistance})
            if (entity->given(*key))
                edits.emplace_back(
                    setTo(entity->id, *key, std::clamp(entity->get(*key) * factor, key->minimum, key->maximum)));
    return applyEdits(scene, edits).scene;
}

Scene grounded(const Scene& scene) {
    const Bounds bounds = boundsOf(visibleNodes(scene, Family::Shape));
    if (bounds.empty())
        return scene;
    return transformed(scene, translate(glm::dmat4(1), -glm::dvec3(glm::dvec2(bounds.centre()), bounds.min.z)));
}

} // namespace

Scene placed(const Scene& scene, const FileSpace& space, const ImportOptions& options, ImportReport& report) {
    using enum ImportReport::Reason;
    const double ownUnit = length(space.toRaystage[0]);
    const ImportReport::Reason ownReason = space.isDeclared ? File : Format;
    report.metresPerUnit = options.metresPerUnit.value_or(ownUnit);
    report.unitsReason = options.metresPerUnit ? Option : ownReason;
    report.upAxis = upAxisOf(space.toRaystage);
    report.upAxisReason = options.up == UpAxis::Automatic ? ownReason : Option;
    if (!std::isnormal(report.metresPerUnit) || report.metresPerUnit < 0)
        throw Error("its unit of length is {} m, which cannot be", report.metresPerUnit);

    glm::dmat3 turn(1);
    const std::string wanted = options.up == UpAxis::Y ? "Y" : "Z";
    if (options.up != UpAxis::Automatic && std::exchange(report.upAxis, wanted) != wanted)
        turn = (options.up == UpAxis::Y ? yUpToZUp : glm::dmat3(1)) * inverse(space.toRaystage / ownUnit);
    const double factor = report.metresPerUnit / ownUnit;
    const bool isChanged = factor != 1 || turn != glm::dmat3(1);
    const Scene result = isChanged ? withLengthsScaled(transformed(scene, glm::dmat4(turn * factor)), factor) : scene;
    return options.grounds ? grounded(result) : result;
}

} // namespace raystage
