#pragma once

#include "render/kernel/part.h"

#include <glm/mat4x4.hpp>

namespace raystage {

inline kernel::Float3 toKernel(glm::dvec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

inline glm::dvec3 toGlm(kernel::Float3 v) {
    return {v.x, v.y, v.z};
}

inline kernel::Placement<float> toPlacement(const glm::dmat4& m) {
    return {{toKernel(m[0]), toKernel(m[1]), toKernel(m[2])}, toKernel(m[3])};
}

inline bool isInvertible(const kernel::Basis<float>& m) {
    return std::isnormal(dot(m.x, cross(m.y, m.z)));
}

} // namespace raystage
