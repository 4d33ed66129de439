#include "scenegraph/model/primitives.h"

#include "scenegraph/model/shading.h"

#include <glm/geometric.hpp>

#include <map>
#include <mutex>
#include <numbers>

namespace raystage {
namespace {

using glm::vec2;
using glm::vec3;
constexpr double pi = std::numbers::pi;

void addRectangle(MeshData& mesh, vec3 centre, vec3 halfU, vec3 halfV) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
        mesh.positions.push_back(centre + halfU * (2 * uv.x - 1) + halfV * (2 * uv.y - 1));
        mesh.uvs.push_back(uv);
    }
    mesh.triangles.emplace_back(first, first + 1, first + 2);
    mesh.triangles.emplace_back(first, first + 2, first + 3);
}

/// A point of an outline in the half-plane of (distance from the Z axis, height).
struct ProfilePoint {
    vec2 position;
    vec2 normal;
};

/// A point on the unit circle. Whole turns give exactly the same point, so that seams close.
vec2 onCircle(int step, int steps) {
    const double angle = 2 * pi * (step % steps) / steps;
    return {std::cos(angle), std::sin(angle)};
}

void addRevolved(MeshData& mesh, const std::vector<ProfilePoint>& profile, int segments) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::size_t ring = 0; ring < profile.size(); ++ring) {
        const auto [position, normal] = profile[ring];
        for (int step = 0; step <= segments; ++step) {
            const vec2 outward = onCircle(step, segments);
            mesh.positions.emplace_back(outward * position.x, position.y);
            mesh.normals.emplace_back(outward * normal.x, normal.y);
            mesh.uvs.emplace_back(float(step) / segments, float(ring) / (profile.size() - 1));
            if (ring == 0 || step == 0)
                continue;
            const std::uint32_t here = first + ring * (segments + 1) + step;
            const std::uint32_t below = here - (segments + 1);
            if (profile[ring - 1].position.x != 0)
                mesh.triangles.emplace_back(below - 1, below, here);
            if (position.x != 0)
                mesh.triangles.emplace_back(below - 1, here, here - 1);
        }
    }
}

/// Revolves each straight piece of an outline by itself, which leaves sharp edges between them.
void addFaceted(MeshData& mesh, const std::vector<vec2>& outline, int segments) {
    for (std::size_t end = 1; end < outline.size(); ++end) {
        const vec2 along = outline[end] - outline[end - 1];
        if (along == vec2(0))
            continue;
        const vec2 normal = normalize(vec2(along.y, -along.x));
        addRevolved(mesh, {{outline[end - 1], normal}, {outline[end], normal}}, segments);
    }
}

void addBox(MeshData& mesh, vec3 half) {
    const vec3 x(half.x, 0, 0), y(0, half.y, 0), z(0, 0, half.z);
    for (const float side : {-1.f, 1.f}) {
        addRectangle(mesh, x * side, y * side, z);
        addRectangle(mesh, y * side, -x * side, z);
        addRectangle(mesh, z * side, x * side, y);
    }
}

std::vector<ProfilePoint> halfCircle(float radius, int steps) {
    std::vector<ProfilePoint> profile;
    for (int step = 0; step <= steps; ++step) {
        const vec2 turn = onCircle(step, 2 * steps);
        const vec2 normal(step == steps ? 0 : turn.y, -turn.x);
        profile.push_back({normal * radius, normal});
    }
    return profile;
}

std::vector<ProfilePoint> circle(vec2 centre, float radius, int steps) {
    std::vector<ProfilePoint> profile;
    for (int step = 0; step <= steps; ++step)
        profile.push_back({centre + onCircle(step, steps) * radius, onCircle(step, steps)});
    return profile;
}

struct Dimensions {
    Kind kind;
    int segments;
    float radius, tubeRadius, height;
    std::array<float, 3> size;
    auto operator<=>(const Dimensions&) const = default;
};

Mesh tessellate(const Dimensions& shape) {
    MeshData mesh;
    const vec3 half = vec3(shape.size[0], shape.size[1], shape.size[2]) / 2.f;
    const float radius = shape.radius, top = shape.height / 2;
    const int rings = std::max(3, shape.segments / 2);
    switch (shape.kind) {
    case Kind::Box:
        addBox(mesh, half);
        break;
    case Kind::Plane:
        addRectangle(mesh, vec3(0), {half.x, 0, 0}, {0, half.y, 0});
        break;
    case Kind::Sphere:
        addRevolved(mesh, halfCircle(radius, rings), shape.segments);
        break;
    case Kind::Cylinder:
        addFaceted(mesh, {{0, -top}, {radius, -top}, {radius, top}, {0, top}}, shape.segments);
        break;
    case Kind::Cone:
        addFaceted(mesh, {{0, -top}, {radius, -top}, {0, top}}, shape.segments);
        break;
    default:
        addRevolved(mesh, circle({radius, 0}, shape.tubeRadius, rings), shape.segments);
    }
    return Mesh(std::move(mesh));
}

} // namespace

Mesh meshOf(const Entity& shape) {
    using namespace keys::shape;
    if (shape.kind == Kind::Mesh)
        return shadedMeshOf(shape);
    const vec3 size = shape.kind == Kind::Box ? vec3(shape.get(boxSize)) : vec3(shape.get(planeSize), 0);
    const Dimensions dimensions{shape.kind,
                                shape.get(segments),
                                float(shape.get(radius)),
                                float(shape.get(tubeRadius)),
                                float(shape.get(height)),
                                {size.x, size.y, size.z}};

    // Every walk over a scene asks again, so recent shapes are remembered.
    constexpr std::size_t mostRemembered = 256;
    static std::mutex mutex;
    static std::map<Dimensions, Mesh> remembered;
    const std::scoped_lock lock(mutex);
    if (const auto found = remembered.find(dimensions); found != remembered.end())
        return found->second;
    if (remembered.size() == mostRemembered)
        remembered.clear();
    return remembered[dimensions] = tessellate(dimensions);
}

} // namespace raystage
