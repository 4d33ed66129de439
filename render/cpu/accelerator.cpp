#include "render/cpu/accelerator.h"

#include "render/compile/conversions.h"
#include "scenegraph/schema/error.h"

#include <embree4/rtcore.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <set>

namespace raystage {
namespace {

std::shared_ptr<RTCDeviceTy> newDevice() {
    // Embree would otherwise keep to 256-bit instructions, and trace a packet of 16 rays as two of 8.
    RTCDevice device = rtcNewDevice("frequency_level=simd512");
    if (!device)
        throw Error("the ray tracer could not start: {}", rtcGetDeviceLastErrorMessage(nullptr));
    return {device, rtcReleaseDevice};
}

/// The meshes to copy into one tree: those used once, and those whose copies cost the least memory.
std::set<std::string> meshesToFlatten(const ObjectTable& table) {
    constexpr std::uint64_t mostCopiedTriangles = 500'000;
    std::map<std::string, std::uint64_t> copied;
    for (const Object& object : table.objects)
        if (const auto [entry, isFirst] = copied.try_emplace(object.mesh.digest()); !isFirst)
            entry->second += object.mesh->triangles.size();
    std::multimap<std::uint64_t, std::string> byCost;
    for (const auto& [digest, triangles] : copied)
        byCost.emplace(triangles, digest);

    std::set<std::string> chosen;
    std::uint64_t total = 0;
    for (const auto& [triangles, digest] : byCost)
        if (total += triangles; total <= mostCopiedTriangles)
            chosen.insert(digest);
    return chosen;
}

/// An instance's rays are taken into its own space. One that is scaled flat has none; an ellipsoid needs it, and so
/// does a sphere with holes, to find its UVs.
bool isFlattened(const kernel::Part& part, bool isWorthIt) {
    const kernel::Basis<float>& m = part.toWorld.linear;
    if (!part.isSphere())
        return isWorthIt || !isInvertible(m);
    const float size = dot(m.x, m.x);
    const float distortion = std::max({std::abs(dot(m.y, m.y) - size), std::abs(dot(m.z, m.z) - size),
                                       std::abs(dot(m.x, m.y)), std::abs(dot(m.y, m.z)), std::abs(dot(m.z, m.x))});
    return distortion <= 1e-6f * size && !part.material->hasHoles();
}

RTCGeometry newSphere(RTCDevice device, kernel::Float3 centre, float radius) {
    RTCGeometry sphere = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    *static_cast<glm::vec4*>(rtcSetNewGeometryBuffer(sphere, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4,
                                                     sizeof(glm::vec4), 1)) = {centre.x, centre.y, centre.z, radius};
    return sphere;
}

RTCGeometry newTriangles(RTCDevice device, const kernel::Part& part, std::span<const glm::vec3> positions) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, positions.data(), 0,
                               sizeof positions[0], positions.size());
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, part.triangles, 0,
                               sizeof part.triangles[0], part.triangleCount);
    return geometry;
}

void attach(RTCScene scene, RTCGeometry geometry, std::uint32_t id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

} // namespace

Accelerator::Accelerator(Use use) : use_(use), device_(newDevice()) {}

void Accelerator::build(const ObjectTable& table, const std::stop_token& stop) {
    const std::set<std::string> flattened = use_ == Use::Rendering ? meshesToFlatten(table) : std::set<std::string>();
    std::vector<const Object*> flat;
    std::vector<std::pair<const Object*, RTCScene>> instances;
    std::vector<RTCScene> unbuilt;
    std::map<TreeKey, Tree> trees;
    std::size_t flatTriangles = 0;

    for (const Object& object : table.objects) {
        const std::span<const kernel::Part> parts = table.partsOf(object);
        if (isFlattened(parts.front(), flattened.contains(object.mesh.digest()))) {
            flat.push_back(&object);
            flatTriangles += object.mesh->triangles.size();
            continue;
        }
        TreeKey key{object.mesh.digest(), {}};
        for (const kernel::Part& part : parts)
            key.second.push_back(part.material->hasHoles());
        const auto [entry, isNew] = trees.try_emplace(key);
        if (isNew && trees_.contains(key)) {
            entry->second = trees_.at(key);
        } else if (isNew) {
            entry->second = {object.mesh, newScene(object.mesh->triangles.size())};
            attachParts(unbuilt.emplace_back(entry->second.scene.get()), parts, 0, object.mesh->positions);
        }
        instances.emplace_back(&object, entry->second.scene.get());
    }
    buildContext_.reset();
    tbb::parallel_for_each(unbuilt, [&](RTCScene tree) { commit(tree, stop); }, buildContext_);

    top_ = newScene(flatTriangles);
    trees_ = std::move(trees);
    worldPositions_.clear();
    for (const Object* object : flat)
        attachFlattened(table, *object);
    for (const auto& [object, tree] : instances)
        attachInstance(table, *object, tree);
    commit(top_.get(), stop);
}

float Accelerator::roundingInHeight() const {
    RTCBounds b;
    rtcGetSceneBounds(top_.get(), &b);
    if (b.lower_z > b.upper_z)
        return 0;
    // Large triangles need more, but what lies far apart is seldom one triangle.
    const float height = b.upper_z - b.lower_z, breadth = std::max(b.upper_x - b.lower_x, b.upper_y - b.lower_y);
    return 0x1p-18f * std::max(-b.lower_z, b.upper_z) + std::min(0x1p-12f * height, 0x1p-19f * breadth);
}

Accelerator::SceneHandle Accelerator::newScene(std::size_t triangles) const {
    // Splitting long triangles pays in buildings. Scans and sculpts, which are the largest meshes, have none.
    constexpr std::size_t mostSplitTriangles = 1'000'000;
    SceneHandle scene(rtcNewScene(device_.get()), rtcReleaseScene);
    const bool splits = use_ == Use::Rendering && triangles <= mostSplitTriangles;
    rtcSetSceneBuildQuality(scene.get(), splits ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM);
    // Robust traversal lets no ray slip between two triangles.
    rtcSetSceneFlags(scene.get(), RTCSceneFlags(RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS));
    return scene;
}

void Accelerator::commit(RTCScene scene, const std::stop_token& stop) const {
    const auto goesOn = [](void* token, double) { return !static_cast<std::stop_token*>(token)->stop_requested(); };
    std::stop_token token = stop;
    rtcSetSceneProgressMonitorFunction(scene, goesOn, &token);
    rtcCommitScene(scene);
    const RTCError failure = rtcGetDeviceError(device_.get());
    if (stop.stop_requested())
        throw Cancelled();
    if (failure == RTC_ERROR_OUT_OF_MEMORY)
        throw std::bad_alloc();
    if (failure != RTC_ERROR_NONE)
        throw Error("the geometry could not be prepared: {}", rtcGetErrorString(failure));
}

void Accelerator::attachParts(RTCScene scene, std::span<const kernel::Part> parts, std::uint32_t firstId,
                              std::span<const glm::vec3> positions) const {
    for (std::uint32_t slot = 0; slot < parts.size(); ++slot) {
        const kernel::Part& part = parts[slot];
        RTCGeometry geometry =
            part.isSphere() ? newSphere(device_.get(), {}, 1) : newTriangles(device_.get(), part, positions);
        rtcSetGeometryEnableFilterFunctionFromArguments(geometry, part.material->hasHoles());
        attach(scene, geometry, firstId + slot);
    }
}

void Accelerator::attachFlattened(const ObjectTable& table, const Object& object) {
    const auto& [linear, translation] = table.parts[object.firstPart].toWorld;
    if (table.parts[object.firstPart].isSphere()) {
        attach(top_.get(), newSphere(device_.get(), translation, length(linear.x)), object.firstPart);
        return;
    }
    std::vector<glm::vec3>& positions = worldPositions_.emplace_back();
    positions.reserve(object.mesh->positions.size() + 1); // Embree reads the last one with a 16-byte load
    for (const glm::vec3 local : object.mesh->positions) {
        const kernel::Float3 world = linear.toWorld({local.x, local.y, local.z}) + translation;
        positions.emplace_back(world.x, world.y, world.z);
    }
    attachParts(top_.get(), table.partsOf(object), object.firstPart, positions);
}

void Accelerator::attachInstance(const ObjectTable& table, const Object& object, RTCScene tree) {
    RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, tree);
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &table.parts[object.firstPart].toWorld);
    attach(top_.get(), instance, object.firstPart);
}

} // namespace raystage
