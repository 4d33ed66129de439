#include "plugins/array/parts.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace raystage::plugin {
namespace {

constexpr glm::dvec3 up(0, 0, 1);

/// As long as twice its area.
glm::dvec3 normalOf(const Triangle& triangle) {
    return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

glm::dmat4 spotOn(const Triangle& triangle, bool aligns, Random& random) {
    const double outwards = std::sqrt(random.next()), sideways = random.next();
    glm::dmat4 spot = aligns ? mat4_cast(glm::dquat(up, normalize(normalOf(triangle)))) : glm::dmat4(1);
    spot[3] = {mix(triangle[0], mix(triangle[1], triangle[2], sideways), outwards), 1};
    return spot;
}

} // namespace

std::vector<glm::dmat4> spotsOn(const Host& host, const Part& surface, Random& random) {
    const double leastRise = std::cos(glm::radians(host.number("steepest"))) - 1e-6;
    const auto weightOf = [&](const Triangle& triangle) {
        const glm::dvec3 normal = normalOf(triangle);
        return normal.z >= leastRise * length(normal) ? length(normal) : 0;
    };
    double total = 0;
    forEachTriangle(host, surface, [&](const Triangle& triangle) { total += weightOf(triangle); });
    if (total == 0)
        throw std::runtime_error("the surface has no faces that are level enough to scatter on");

    // Each copy has an equal share of the area to fall in, so that no large region stays bare.
    const std::size_t count = host.integer("copies");
    const bool aligns = host.toggle("align");
    std::vector<glm::dmat4> spots;
    double passed = 0, next = random.next() / count * total;
    forEachTriangle(host, surface, [&](const Triangle& triangle) {
        for (passed += weightOf(triangle); spots.size() < count && next < passed;) {
            spots.push_back(spotOn(triangle, aligns, random));
            next = (spots.size() + random.next()) / count * total;
        }
    });
    return spots;
}

} // namespace raystage::plugin
