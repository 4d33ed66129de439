#include "scenegraph/staging/framing.h"

#include "scenegraph/model/transform.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace raystage {

double renderAspect(const Scene& scene) {
    return double(scene.render().get(keys::render::width)) / scene.render().get(keys::render::height);
}

View viewThrough(const Entity& camera, const glm::dmat4& toWorld, double aspect) {
    using namespace keys::camera;
    const bool isOrthographic = camera.get(projection) == Projection::Orthographic;
    const double half =
        (isOrthographic ? camera.get(orthographicSize) : camera.get(sensorSize) / camera.get(focalLength)) / 2;
    const SensorFit fit = camera.get(sensorFit);
    const bool fitsWidth = fit == SensorFit::Horizontal || (fit == SensorFit::Auto && aspect >= 1);
    // As in Blender, an orthographic camera's opening is that of a one-metre lens.
    const double opening = (isOrthographic ? 1 : camera.get(focalLength) / 1000) / camera.get(fStop);
    return {rigidPart(toWorld),
            fitsWidth ? glm::dvec2(half, half / aspect) : glm::dvec2(half * aspect, half),
            isOrthographic,
            camera.get(shift) * 2.0 * half,
            camera.get(depthOfField) ? opening / 2 : 0,
            camera.get(focusDistance)};
}

glm::dmat4 orbitOrientation(double azimuth, double elevation) {
    const glm::dmat4 turned = rotate(glm::dmat4(1), glm::radians(azimuth), {0, 0, 1});
    return rotate(turned, glm::radians(90 - elevation), {1, 0, 0});
}

glm::dvec3 framingPosition(std::span<const PlacedNode> shapes, const View& view, double fill) {
    // In the camera's axes, a point p is in frame from the eye e when |p.x - e.x| <= slope (e.z - p.z), and likewise
    // in y. So the extremes of (slope p.z + p.x) and (slope p.z - p.x) give the nearest eye that sees every point.
    const glm::dmat3 axes(view.toWorld);
    const glm::dvec2 slope = view.halfSize * fill;
    glm::dvec3 eye(0, 0, -std::numeric_limits<double>::infinity());
    for (const int side : {0, 1}) {
        const glm::dvec3 depth = axes[2] * slope[side];
        const glm::dmat3 measures = transpose(glm::dmat3(depth + axes[side], depth - axes[side], axes[2]));
        const Bounds bounds = boundsOf(shapes, glm::dmat4(measures));
        eye[side] = (bounds.max.x - bounds.max.y) / 2;
        const double clearOfTheNearest = bounds.max.z + 0.05 * (bounds.max.z - bounds.min.z);
        eye.z = std::max({eye.z, (bounds.max.x + bounds.max.y) / (2 * slope[side]), clearOfTheNearest});
    }
    return axes * eye;
}

} // namespace raystage
