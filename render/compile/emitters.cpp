#include "render/compile/emitters.h"

namespace raystage {

kernel::Emitter emitterOf(const kernel::Part& part, std::uint32_t triangle) {
    const auto& [m, translation] = part.toWorld;
    if (part.isSphere())
        return {translation, m, &part};
    const auto [a, b, c] = part.triangles[triangle];
    const kernel::Float3* p = part.positions;
    return {m.toWorld(p[a]) + translation, {m.toWorld(p[b] - p[a]), m.toWorld(p[c] - p[a])}, &part, triangle};
}

double areaOf(const kernel::Emitter& emitter) {
    const kernel::Float3 normal = cross(emitter.axes.x, emitter.axes.y);
    if (emitter.part->isSphere())
        return 4 * kernel::pi * std::pow(std::abs(dot(normal, emitter.axes.z)), 2.0 / 3);
    return dot(normal, normalizeAnyLength(normal)) / 2;
}

kernel::Float3 centreOf(const kernel::Emitter& emitter) {
    return emitter.part->isSphere() ? emitter.origin : emitter.origin + (emitter.axes.x + emitter.axes.y) / 3;
}

float size2Of(const kernel::Emitter& emitter) {
    const auto& [x, y, z] = emitter.axes;
    return emitter.part->isSphere() ? (dot(x, x) + dot(y, y) + dot(z, z)) / 3
                                    : (dot(x, x) + dot(y, y) - dot(x, y)) / 18;
}

kernel::Float3 averageEmission(const kernel::Material& material) {
    // A footprint far larger than the map reads its average.
    const kernel::Part whole{.material = &material};
    return kernel::MapReader<float>(material, &whole, {}, {{0.5f, 0.5f}, {1e3f, 0}, {0, 1e3f}}, 1, true).emission() *
           material.constant.coverage;
}

} // namespace raystage
