#include "render/cuda/scene_copy.h"

#include "render/compile/albedos.h"

#include <ranges>

namespace raystage::cuda {
namespace {

template <class T>
void uploadChanged(Buffer& buffer, std::span<const T> all, Bvh::Range changed) {
    if (all.size_bytes() > buffer.size() || all.size_bytes() < buffer.size() / 2) {
        buffer.resize((all.size() + all.size() / 32) * sizeof(T)); // a top tree's size varies as its objects move
        changed = {0, all.size()};
    }
    buffer.upload(changed.first * sizeof(T), std::as_bytes(all.subspan(changed.first, changed.count)));
}

std::map<const void*, const kernel::Image*> imagesIn(MaterialTable& materials, const kernel::Environment& environment) {
    std::map<const void*, const kernel::Image*> images;
    const auto note = [&](const kernel::Image* image) {
        if (image && image->levelCount > 0)
            images[image->levels[0].texels] = image;
    };
    for (const kernel::Material& material : materials.all() | std::views::values) {
        for (const kernel::Map& map : std::span(material.maps, material.mapCount))
            note(&map.texture.image);
        note(material.alphaMap ? &material.alphaMap->image : nullptr);
    }
    note(environment.image);
    note(environment.cells);
    return images;
}

} // namespace

void SceneCopy::refill(Bundle& bundle, const auto& record) {
    bundle.clear();
    bundle.addArraysOf(record);
    bundle.upload();
}

void SceneCopy::follow(const CompiledScene& scene, bool hasNewGeometry, const std::stop_token& stop) {
    const kernel::Lights lights = scene.lights()->view();
    const bool hasNewParts = hasNewGeometry || materialTable_ != scene.materials();
    const bool hasNewEnvironment = hasNewGeometry || environmentImage_ != lights.environment.image;
    const bool hasNewLights = hasNewGeometry || lightTable_ != scene.lights();
    // Listing the lights also tells each material how densely it is sampled.
    const bool hasNewMaterials = hasNewLights || materialsVersion_ != scene.materialsVersion();

    // All that is out of date goes first, since new arrays may lie where it did.
    for (const auto& [bundle, isStale] : {std::pair(&shot_, true),
                                          {&parts_, hasNewParts},
                                          {&lights_, hasNewLights},
                                          {&environment_, hasNewEnvironment},
                                          {&maps_, hasNewMaterials},
                                          {&materials_, hasNewMaterials}})
        if (isStale)
            bundle->clear();
    if (hasNewParts)
        followMeshes(scene.objects(), stop);
    if (hasNewMaterials)
        followImages(scene, stop);
    lightTable_ = scene.lights();
    environmentImage_ = lights.environment.image;
    materialsVersion_ = scene.materialsVersion();

    if (hasNewGeometry)
        refill(albedos_, kernel::SceneData{.albedos = &albedoTable});
    if (hasNewMaterials)
        uploadMaterials();
    if (hasNewParts)
        uploadParts(scene.objects());
    else
        refreshParts(scene.objects(), scene.movedObjects());
    if (hasNewEnvironment)
        refill(environment_, lights.environment);
    if (hasNewLights)
        refill(lights_, lights);
    followTrees(scene, hasNewGeometry, stop);
}

void SceneCopy::followTrees(const CompiledScene& scene, bool hasNewGeometry, const std::stop_token& stop) {
    if (!hasNewGeometry && scene.movedObjects().empty())
        return;
    const Bvh::Changes changes =
        hasNewGeometry ? bvh_.build(scene.objects(), stop) : bvh_.move(scene.objects(), scene.movedObjects(), stop);
    uploadChanged(nodes_, bvh_.nodes(), changes.nodes);
    uploadChanged(primitives_, bvh_.primitives(), changes.primitives);
}

void SceneCopy::followMeshes(const ObjectTable& table, const std::stop_token& stop) {
    std::map<const void*, const Object*> wanted;
    for (const Object& object : table.objects)
        if (const kernel::Part& part = table.parts[object.firstPart]; !part.isSphere())
            wanted[part.positions] = &object;
    std::erase_if(meshes_, [&](const auto& entry) { return !wanted.contains(entry.first); });
    for (const auto& [key, object] : wanted) {
        if (stop.stop_requested())
            throw Cancelled();
        const auto [entry, isNew] = meshes_.try_emplace(key, object->mesh, memory_, addresses_);
        if (!isNew)
            continue;
        const Mesh& mesh = object->mesh;
        Bundle& bundle = entry->second.arrays;
        [&](const auto&... arrays) {
            (bundle.add(arrays.data(), arrays.size()), ...);
        }(mesh->triangles, mesh->positions, mesh->normals, mesh->uvs, mesh->secondUvs, mesh->colors);
        bundle.upload();
    }
}

void SceneCopy::followImages(const CompiledScene& scene, const std::stop_token& stop) {
    const auto wanted = imagesIn(*scene.materials(), scene.lights()->view().environment);
    std::erase_if(images_, [&](const auto& entry) { return !wanted.contains(entry.first); });
    materialTable_ = scene.materials();
    environmentMap_ = scene.environment();
    for (const auto& [key, image] : wanted) {
        if (stop.stop_requested())
            throw Cancelled();
        if (const auto [entry, isNew] = images_.try_emplace(key, memory_, addresses_); isNew)
            refill(entry->second, *image);
    }
}

/// The records are apart from their maps, whose number can change, so that the parts can go on pointing to them.
void SceneCopy::uploadMaterials() {
    for (const kernel::Material& material : materialTable_->all() | std::views::values)
        maps_.addArraysOf(material);
    maps_.upload();
    for (const kernel::Material& material : materialTable_->all() | std::views::values)
        materials_.add(&material, 1);
    materials_.upload();
}

void SceneCopy::uploadParts(const ObjectTable& table) {
    parts_.add(table.parts.data(), table.parts.size());
    for (const Object& object : table.objects)
        for (const kernel::Part& part : table.partsOf(object))
            if (part.tangents)
                parts_.add(part.tangents, 2 * object.mesh->positions.size());
    parts_.upload();
}

void SceneCopy::refreshParts(const ObjectTable& table, std::span<const std::uint32_t> objects) {
    constexpr std::uint32_t widestGap = 256; // sending that many parts takes about as long as starting a transfer
    for (auto next = objects.begin(); next != objects.end();) {
        const std::uint32_t first = table.objects[*next].firstPart;
        std::uint32_t end = first;
        for (; next != objects.end() && table.objects[*next].firstPart <= end + widestGap; ++next)
            end = table.objects[*next].firstPart + table.objects[*next].partCount;
        parts_.refresh(std::as_bytes(std::span(table.parts).subspan(first, end - first)));
    }
}

DeviceScene SceneCopy::sceneFor(const kernel::SceneData& data) {
    refill(shot_, data);
    DeviceScene scene{data, {nodes_.as<kernel::BvhNode>(), primitives_.as<kernel::BvhPrimitive>(), bvh_.data().root}};
    addresses_.translate(scene.data, [](const std::byte*) {});
    return scene;
}

} // namespace raystage::cuda
