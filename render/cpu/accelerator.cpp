#include "render/cpu/accelerator.h"

#include "render/compile/conversions.h"
#include "scenegraph/schema/error.h"

#include <embree4/rtcore.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <set>
#include <utility>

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
        const TreeKey key = keyOf(table, object);
        const auto [entry, isNew] = trees.try_emplace(key);
        if (isNew && trees_.contains(key)) {
            entry->second = trees_.at(key);
        } else if (isNew) {
            entry->second = newTree(table, object);
            unbuilt.push_back(entry->second.scene.get());
        }
        instances.emplace_back(&object, entry->second.scene.get());
    }
    buildContext_.reset();
    tbb::parallel_for_each(unbuilt, [&](RTCScene tree) { commit(tree, stop); }, buildContext_);

    resting_ = newScene(flatTriangles);
    moving_.reset();
    movingObjects_.clear();
    trees_ = std::move(trees);
    worldPositions_.clear();
    spheres_ = {};
    listsSpheres_ = std::cmp_less_equal(std::ranges::count_if(table.parts, &kernel::Part::isSphere), SphereList::most);
    for (const Object* object : flat)
        attachFlattened(resting_.get(), table, *object);
    for (const auto& [object, tree] : instances)
        attachInstance(resting_.get(), table, *object, tree);
    spheres_.commit();
    commit(resting_.get(), stop);
}

void Accelerator::move(const ObjectTable& table, const std::vector<std::uint32_t>& objects,
                       const std::stop_token& stop) {
    if (objects != movingObjects_) {
        moving_ = newScene(0);
        for (const std::uint32_t index : movingObjects_)
            attachAgain(resting_.get(), table, table.objects[index], stop);
        for (const std::uint32_t index : objects)
            detach(resting_.get(), table.objects[index]);
        commit(resting_.get(), stop);
        movingObjects_ = objects;
    } else {
        for (const std::uint32_t index : objects)
            detach(moving_.get(), table.objects[index]);
    }
    for (const std::uint32_t index : objects)
        attachAgain(moving_.get(), table, table.objects[index], stop);
    spheres_.commit();
    commit(moving_.get(), stop);
}

void Accelerator::detach(RTCScene scene, const Object& object) {
    if (spheres_.remove(object.firstPart))
        return;
    const std::uint32_t geometries = worldPositions_.contains(object.firstPart) ? object.partCount : 1;
    for (std::uint32_t slot = 0; slot < geometries; ++slot)
        rtcDetachGeometry(scene, object.firstPart + slot);
}

Accelerator::TreeKey Accelerator::keyOf(const ObjectTable& table, const Object& object) {
    TreeKey key{object.mesh.digest(), {}};
    for (const kernel::Part& part : table.partsOf(object))
        key.second.push_back(part.material->hasHoles());
    return key;
}

Accelerator::Tree Accelerator::newTree(const ObjectTable& table, const Object& object) const {
    Tree tree{object.mesh, newScene(object.mesh->triangles.size())};
    attachParts(tree.scene.get(), table.partsOf(object), 0, object.mesh->positions);
    return tree;
}

/// Scaling can turn a flattened object into one that needs a tree.
void Accelerator::attachAgain(RTCScene scene, const ObjectTable& table, const Object& object,
                              const std::stop_token& stop) {
    if (isFlattened(table.parts[object.firstPart], false)) {
        attachFlattened(scene, table, object);
        return;
    }
    worldPositions_.erase(object.firstPart);
    const TreeKey key = keyOf(table, object);
    if (!trees_.contains(key)) {
        const Tree tree = newTree(table, object);
        commit(tree.scene.get(), stop);
        trees_.emplace(key, tree);
    }
    attachInstance(scene, table, object, trees_.at(key).scene.get());
}

Bounds Accelerator::bounds() const {
    Bounds bounds = spheres_.bounds();
    for (RTCScene tree : {resting_.get(), moving_.get()}) {
        RTCBounds b{.lower_z = 1};
        if (tree)
            rtcGetSceneBounds(tree, &b);
        if (b.lower_z <= b.upper_z)
            bounds.include({b.lower_x, b.lower_y, b.lower_z}), bounds.include({b.upper_x, b.upper_y, b.upper_z});
    }
    return bounds;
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

void Accelerator::attachFlattened(RTCScene scene, const ObjectTable& table, const Object& object) {
    const auto& [linear, translation] = table.parts[object.firstPart].toWorld;
    if (table.parts[object.firstPart].isSphere()) {
        if (listsSpheres_)
            spheres_.add(object.firstPart, translation, length(linear.x));
        else
            attach(scene, newSphere(device_.get(), translation, length(linear.x)), object.firstPart);
        return;
    }
    std::vector<glm::vec3>& positions = worldPositions_[object.firstPart];
    positions.clear();
    positions.reserve(object.mesh->positions.size() + 1); // Embree reads the last one with a 16-byte load
    for (const glm::vec3 local : object.mesh->positions) {
        const kernel::Float3 world = linear.toWorld({local.x, local.y, local.z}) + translation;
        positions.emplace_back(world.x, world.y, world.z);
    }
    attachParts(scene, table.partsOf(object), object.firstPart, positions);
}

void Accelerator::attachInstance(RTCScene scene, const ObjectTable& table, const Object& object, RTCScene tree) {
    RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, tree);
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &table.parts[object.firstPart].toWorld);
    attach(scene, instance, object.firstPart);
}

} // namespace raystage
