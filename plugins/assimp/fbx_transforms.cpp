#include "plugins/assimp/fbx_transforms.h"

#include "scenegraph/schema/error.h"

#include <glm/ext/matrix_transform.hpp>

#include <array>

namespace raystage::importer {
namespace {

using glm::dmat4;
using glm::dvec3;

dmat4 moving(dvec3 offset) {
    return translate(dmat4(1), offset);
}

dmat4 scaling(const FbxObject& model, std::string_view key) {
    return scale(dmat4(1), model.vector(key, dvec3(1)));
}

dmat4 turning(const FbxObject& model, std::string_view key, double order = 0) {
    constexpr std::array<std::string_view, 6> orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    const dvec3 angles = radians(model.vector(key, dvec3(0)));
    dmat4 matrix(1);
    for (const char axis : orders[order >= 0 && order < orders.size() ? std::size_t(order) : 0])
        matrix = rotate(dmat4(1), angles[axis - 'X'], glm::dmat3(1)[axis - 'X']) * matrix;
    return matrix;
}

} // namespace

dmat4 localMatrixOf(const FbxObject& model) {
    const auto vector = [&](std::string_view key) { return model.vector(key, dvec3(0)); };
    const auto about = [](dvec3 pivot, const dmat4& matrix) { return moving(pivot) * matrix * moving(-pivot); };
    const dmat4 rotation = model.number("RotationActive", 0) == 0
                               ? turning(model, "Lcl Rotation")
                               : turning(model, "PreRotation") *
                                     turning(model, "Lcl Rotation", model.number("RotationOrder", 0)) *
                                     transpose(turning(model, "PostRotation"));
    return moving(vector("Lcl Translation") + vector("RotationOffset")) * about(vector("RotationPivot"), rotation) *
           moving(vector("ScalingOffset")) * about(vector("ScalingPivot"), scaling(model, "Lcl Scaling"));
}

dmat4 geometricMatrixOf(const FbxObject& model) {
    return moving(model.vector("GeometricTranslation", dvec3(0))) * turning(model, "GeometricRotation") *
           scaling(model, "GeometricScaling");
}

glm::dmat3 toMetresWithYUp(const FbxObject& settings) {
    const double metresPerUnit = settings.number("UnitScaleFactor", 1) / 100;
    if (!std::isnormal(metresPerUnit) || metresPerUnit < 0)
        throw Error("its unit of length is {} m, which cannot be", metresPerUnit);
    glm::dmat3 axes(0);
    for (const auto& [row, key] : {std::pair(0, "CoordAxis"), {1, "UpAxis"}, {2, "FrontAxis"}})
        if (const double axis = settings.number(key, row); axis >= 0 && axis < 3)
            axes[int(axis)][row] = settings.number(std::string(key) + "Sign", 1) < 0 ? -1 : 1;
    if (determinant(axes) == 0)
        throw Error("the axes that it declares are not at right angles");
    return axes * metresPerUnit;
}

} // namespace raystage::importer
