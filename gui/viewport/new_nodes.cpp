#include "gui/viewport/new_nodes.h"

#include "gui/common/translations.h"
#include "gui/document/arranging.h"
#include "scenegraph/model/transform.h"

#include <algorithm>
#include <cmath>

namespace raystage {
namespace {

using glm::dvec2;
using glm::dvec3;

/// The nearest of 1, 2, 5, 10, 20...
double roundNumberNear(double number) {
    const double decade = std::pow(10, std::floor(std::log10(number))), rest = number / decade;
    return decade * (rest < 1.4 ? 1 : rest < 3.2 ? 2 : rest < 7 ? 5 : 10);
}

/// Whether a ball is in view, with no surface in it or in front of it.
bool isClear(const Presentation& shown, dvec3 centre, double radius) {
    const Lens lens = lensOf(shown.frame->request);
    const std::optional<dvec2> middle = lens.project(centre);
    if (!middle || any(lessThan(*middle, dvec2(0))) || any(greaterThan(*middle, lens.size())))
        return false;
    const double depth = lens.depthOf(centre), reach = radius / lens.pixelSizeAt(depth);
    // Not below the middle, where a floor would be in the way.
    for (const double y : {-1.0, -0.5, 0.0})
        for (const double x : {-1.4, -0.7, 0.0, 0.7, 1.4})
            if (shown.depthAt(*middle + dvec2(x, y) * reach) < depth + radius)
                return false;
    return true;
}

/// The middle of the underside of a new object of this size.
dvec3 freeSpot(const Scene& scene, const Orbit& orbit, const Presentation& shown, double size) {
    const double floor = floorHeight(scene);
    const bool isFloorInView = std::abs(orbit.pivot.z - floor) < orbit.halfHeight();
    const dvec3 middle(orbit.pivot.x, orbit.pivot.y, isFloorInView ? floor : orbit.pivot.z - size / 2);
    if (!shown.frame)
        return middle;
    const dvec3 right(orbit.atPivot()[0]), forward(-right.y, right.x, 0);
    for (int nearer = 0; nearer < 4; ++nearer)
        for (int aside = 0; aside < 9; ++aside)
            for (const double side : {0.5, -0.5})
                if (const dvec3 spot = middle + (right * (side * aside) - forward * double(nearer)) * size;
                    isClear(shown, spot + dvec3(0, 0, size / 2), size / 2))
                    return spot;
    return middle;
}

void shapePrimitive(Entity& node, dvec3 spot, double size) {
    using namespace keys::shape;
    const auto scaled = [&](const auto& key) {
        if (node.info().has(key) && size != 1)
            node.set(key, node.get(key) * size);
    };
    scaled(boxSize);
    scaled(planeSize);
    scaled(radius);
    scaled(height);
    scaled(tubeRadius);
    const double lift = node.kind == Kind::Plane ? 0 : node.kind == Kind::Torus ? node.get(tubeRadius) : size / 2;
    const double tidy = size / 10;
    node.set(keys::node::position, dvec3(round(dvec2(spot) / tidy) * tidy + 0.0, spot.z + lift));
}

void aimLight(Entity& node, const Orbit& orbit, double size) {
    using namespace keys::light;
    // A key light: up and to the left of the viewer, and near enough to be seen.
    const Orbit stand{orbit.pivot, orbit.azimuth - 45, std::clamp(orbit.elevation + 12, 25.0, 70.0),
                      1.6 * orbit.halfHeight()};
    setLocalMatrix(node, stand.atEye());
    // These give the pivot an irradiance of about 2, at which white is bright but not burnt out.
    const double wattsAtOneMetre = node.kind == Kind::AreaLight ? 6 : 25;
    if (node.info().has(power))
        node.set(power, std::min(roundNumberNear(wattsAtOneMetre * stand.distance * stand.distance), power.maximum));
    if (node.info().has(radius))
        node.set(radius, size / 10);
    if (node.kind == Kind::AreaLight)
        node.set(keys::light::size, dvec2(std::max(size, keys::light::size.minimum)));
}

} // namespace

void addNode(Document& document, Kind kind, const Orbit& orbit, const Presentation& shown) {
    const Scene& staged = document.staging().scene();
    const double size = roundNumberNear(0.55 * orbit.halfHeight());
    Entity node(kind);
    node.set(keys::name, labelOf(infoOf(kind).key));
    try {
        if (node.info().family == Family::Shape)
            shapePrimitive(node, freeSpot(staged, orbit, shown, size), size);
        else if (node.info().family == Family::Light)
            aimLight(node, orbit, size);
        else
            node.set(keys::node::position, freeSpot(staged, orbit, {}, size));
    } catch (const Error& error) {
        return emit document.failed(error.what());
    }
    addAndSelect(document, Document::tr("Add %1").arg(schemaLabel(infoOf(kind).key)), node);
}

} // namespace raystage
