#include "scenegraph/model/transform.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/euler_angles.hpp>

namespace raystage {
namespace {

using glm::dmat3;
using glm::dvec3;

/// The unit vector along what is left of `vector` at right angles to `normal`, or any such vector if nothing is.
dvec3 perpendicularPart(dvec3 vector, dvec3 normal) {
    const dvec3 rest = vector - normal * dot(vector, normal);
    if (length(rest) > 1e-12 * length(vector))
        return normalize(rest);
    return normalize(cross(normal, std::abs(normal.z) < 0.9 ? dvec3(0, 0, 1) : dvec3(1, 0, 0)));
}

/// The rotation Q of the QR decomposition. An axis that was scaled to nothing takes its direction from the others.
dmat3 rotationOf(const dmat3& matrix) {
    dvec3 x = determinant(matrix) < 0 ? -matrix[0] : matrix[0];
    if (x == dvec3(0))
        x = cross(matrix[1], matrix[2]);
    x = x == dvec3(0) ? dvec3(1, 0, 0) : normalize(x);
    const dvec3 y = perpendicularPart(matrix[1] == dvec3(0) ? cross(matrix[2], x) : matrix[1], x);
    return {x, y, cross(x, y)};
}

/// Removes rounding noise, so that files and fields show 90 and not 89.99999999999999.
dvec3 tidy(dvec3 vector, double tolerance) {
    for (int axis = 0; axis < 3; ++axis)
        if (const double rounded = std::round(vector[axis]); std::abs(vector[axis] - rounded) < tolerance)
            vector[axis] = rounded + 0.0;
    return vector;
}

} // namespace

glm::dmat4 localMatrix(const Entity& node) {
    const dvec3 angles = radians(node.get(keys::node::rotation));
    const dvec3 scale = node.get(keys::node::scale);
    const dvec3 shear = node.get(keys::node::shear);
    const dmat3 stretch(dvec3(1, 0, 0) * scale.x, dvec3(shear.x, 1, 0) * scale.y, dvec3(shear.y, shear.z, 1) * scale.z);
    glm::dmat4 matrix(angles == dvec3(0) ? stretch : dmat3(glm::eulerAngleZYX(angles.z, angles.y, angles.x)) * stretch);
    matrix[3] = {node.get(keys::node::position), 1};
    return matrix;
}

glm::dmat4 worldMatrix(const Scene& scene, Id node) {
    glm::dmat4 matrix(1);
    for (const Entity* entity = scene.find(node); entity; entity = scene.find(entity->parent))
        matrix = localMatrix(*entity) * matrix;
    return matrix;
}

void setLocalMatrix(Entity& node, const glm::dmat4& matrix) {
    const dmat3 rotation = rotationOf(dmat3(matrix));
    const dmat3 stretch = transpose(rotation) * dmat3(matrix);
    const dvec3 scale(stretch[0].x, stretch[1].y, stretch[2].z);
    const auto per = [](double amount, double length) { return length == 0 ? 0 : amount / length; };
    const dvec3 shear(per(stretch[1].x, scale.y), per(stretch[2].x, scale.z), per(stretch[2].y, scale.z));
    dvec3 angles;
    glm::extractEulerAngleZYX(glm::dmat4(rotation), angles.z, angles.y, angles.x);

    const auto put = [&](const Key<dvec3>& key, dvec3 value) {
        node.assign(key, Value(value) == key.defaultValue ? std::nullopt : std::optional<Value>(value));
    };
    put(keys::node::position, tidy(dvec3(matrix[3]), 1e-13));
    put(keys::node::rotation, tidy(degrees(angles), 2e-5));
    put(keys::node::scale, mix(tidy(scale, 3e-7), scale, lessThan(abs(scale), dvec3(0.5))));
    put(keys::node::shear, tidy(shear, 1e-6));
}

glm::dmat4 rigidPart(const glm::dmat4& matrix) {
    const dvec3 back = dvec3(matrix[2]) == dvec3(0) ? dvec3(0, 0, 1) : normalize(dvec3(matrix[2]));
    const dvec3 up = perpendicularPart(dvec3(matrix[1]), back);
    return {{cross(up, back), 0}, {up, 0}, {back, 0}, matrix[3]};
}

} // namespace raystage
