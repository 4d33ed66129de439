#include "render/compile/compiled_scene.h"

#include "render/compile/albedos.h"
#include "render/compile/conversions.h"
#include "render/compile/sample_counts.h"
#include "render/compile/tangents.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <ranges>

namespace raystage {
namespace {

kernel::Camera cameraFor(const Shot& shot, PixelFilter filter, int samples) {
    using enum kernel::FilterShape;
    const View& view = shot.view;
    const auto [axes, position] = toPlacement(view.toWorld);
    // As in pbrt, textures get no sharper past 64 samples, so that more samples only lower the noise.
    const double samplesAcross = std::min(std::sqrt(samples), 8.0);
    return {.position = position,
            .axes = axes,
            .halfSize = {float(view.halfSize.x), float(view.halfSize.y)},
            .shift = {float(view.shift.x), float(view.shift.y)},
            .isOrthographic = view.isOrthographic,
            .apertureRadius = shot.mode == Mode::Solid ? 0 : float(view.apertureRadius),
            .focusDistance = float(view.focusDistance),
            .width = shot.region.size().x,
            .height = shot.region.size().y,
            .left = std::uint32_t(shot.region.start.x),
            .top = std::uint32_t(shot.region.start.y),
            .wholeWidth = std::uint32_t(shot.width),
            .wholeHeight = std::uint32_t(shot.height),
            .filter = filter == PixelFilter::Box ? Box : (filter == PixelFilter::Tent ? Tent : Gaussian),
            .sampleSpacing = float(2 * view.halfSize.y / shot.height / samplesAcross)};
}

kernel::Ground groundOf(const Entity& world) {
    using namespace keys::world;
    if (!world.get(ground))
        return {};
    return {true, float(world.get(groundHeight)), toKernel(world.get(groundColor)), float(world.get(groundReflection)),
            float(world.get(groundRoughness))};
}

bool needsTangents(const kernel::Material& material) {
    return material.constant.normal.z + material.constant.anisotropy > 0;
}

} // namespace

void CompiledScene::update(const Scene& scene, const std::stop_token& stop) {
    const Scene before = std::exchange(scene_, scene);
    Changes changes(before, scene);
    pending_.merge(changes.stages);
    patchObjects(changes);
    patchMaterials(changes, before);
    const auto needs = [&](auto... stages) { return (pending_.contains(stages) || ...); };

    if (needs(Stage::Objects)) {
        objects_ = ObjectTable(scene);
        ++geometryVersion_;
    }
    tbb::parallel_invoke(
        [&] {
            if (needs(Stage::Objects, Stage::Materials))
                updateMaterials(stop);
        },
        [&] {
            if (needs(Stage::Environment))
                environment_.reload(scene.world(), keys::world::image);
            backdrop_.reload(scene.world(), keys::world::backdropImage);
        });
    if (needs(Stage::Objects, Stage::Materials, Stage::Environment, Stage::Lights)) {
        lights_ = std::make_unique<LightTable>(scene, *environment_.value, objects_, *materials_);
        classicLights_.reset();
    }
    pending_.clear();
}

void CompiledScene::patchObjects(const Changes& changes) {
    moved_.clear();
    if (pending_.contains(Stage::Objects))
        return;
    pending_.insert(Stage::Objects); // until it has worked
    if (!std::ranges::all_of(changes.moved, [&](Id node) { return objects_.place(scene_, node, moved_); }))
        return;
    std::ranges::sort(moved_);
    moved_.erase(std::ranges::unique(moved_).begin(), moved_.end());
    // Lights are quick to list, but glowing triangles may be many.
    const auto mayGiveLight = [&](Id node) {
        return scene_.hasChildren(node) || scene_.at(node).info().family == Family::Light;
    };
    const auto glows = [&](std::uint32_t object) {
        return std::ranges::any_of(objects_.partsOf(objects_.objects[object]), &kernel::Material::emits,
                                   &kernel::Part::material);
    };
    if (std::ranges::any_of(changes.moved, mayGiveLight) || std::ranges::any_of(moved_, glows))
        pending_.insert(Stage::Lights);
    if (!changes.reassigned.empty()) {
        objects_.reassign(scene_, changes.reassigned);
        pending_.insert(Stage::Materials);
    }
    pending_.erase(Stage::Objects);
}

void CompiledScene::patchMaterials(const Changes& changes, const Scene& before) {
    for (const Id id : changes.materials) {
        if (pending_.contains(Stage::Objects) || pending_.contains(Stage::Materials))
            return;
        if (!materials_->all().contains(id))
            continue;
        const kernel::Material& record = materials_->at(id);
        const auto demandsOnParts = [&] {
            return std::tuple(record.hasHoles(), needsTangents(record), record.tangentsFrom);
        };
        const auto demanded = demandsOnParts();
        const bool emitted = record.emits();
        ++materialsVersion_;
        if (!materials_->patch(before.at(id), scene_.at(id)) || demandsOnParts() != demanded)
            pending_.insert(Stage::Materials);
        if (emitted || record.emits())
            pending_.insert(Stage::Lights);
    }
}

void CompiledScene::updateMaterials(const std::stop_token& stop) {
    // The old table holds on to its images until the new one has taken those that it shares.
    const auto used = objects_.partsByMaterial | std::views::keys;
    materials_ = std::make_unique<MaterialTable>(scene_, std::vector(used.begin(), used.end()), materials_.get(), stop);
    std::vector<bool> hasHoles(objects_.parts.size());
    for (const auto& [id, parts] : objects_.partsByMaterial) {
        const kernel::Material& material = materials_->at(id);
        for (const std::uint32_t part : parts)
            objects_.parts[part].material = &material, hasHoles[part] = material.hasHoles();
    }
    if (hasHoles != std::exchange(partHasHoles_, hasHoles))
        ++geometryVersion_;
    updateTangents();
}

void CompiledScene::updateTangents() {
    auto old = std::exchange(tangents_, {});
    for (const Object& object : objects_.objects) {
        for (kernel::Part& part : std::span(&objects_.parts[object.firstPart], object.partCount)) {
            const kernel::Float2* uvs = uvsOf(part, part.material->tangentsFrom);
            part.tangents = nullptr;
            if (!uvs || !part.normals || !needsTangents(*part.material))
                continue;
            const std::pair key(object.mesh.digest(), uvs != part.uvs);
            tangents_.insert(old.extract(key));
            const auto [entry, isNew] = tangents_.try_emplace(key);
            if (isNew)
                entry->second = tangentsOf(object.mesh, uvs);
            part.tangents = entry->second.data();
        }
    }
}

Warnings CompiledScene::warnings() const {
    Warnings all = materials_->warnings();
    for (const std::string& failure : {environment_.failure, backdrop_.failure})
        if (!failure.empty())
            all.push_back("the last version that could be read is shown: " + failure);
    for (const Key<ImageSource>* key : {&keys::world::image, &keys::world::backdropImage})
        if (key->appliesTo(scene_.world()) && scene_.world().get(*key).empty())
            all.push_back(fmt::format("world.{} is empty, so black is used in its place", key->key));
    return all;
}

bool CompiledScene::anyMaterial(const std::function<bool(const kernel::Material&)>& test) const {
    return std::ranges::any_of(materials_->all() | std::views::values, test);
}

kernel::SceneData CompiledScene::dataFor(const Shot& shot) {
    using kernel::Material;
    const Entity &render = scene_.render(), &world = scene_.world();
    const double clamp = render.get(keys::render::clamp);
    const Strategy strategy = render.get(keys::render::strategy);
    kernel::SceneData data{
        .parts = objects_.parts.data(),
        .hasSeveralKinds =
            anyMaterial([](const Material& material) { return material.kind != kernel::ShadingKind::Opaque; }),
        .hasHoles = anyMaterial(&Material::hasHoles),
        .hasAbsorption = anyMaterial(&Material::absorbs),
        .lights = lights_->view(),
        .albedos = &albedoTable,
        .ground = shot.mode == Mode::Solid ? kernel::Ground() : groundOf(world),
        .camera = cameraFor(shot, render.get(keys::render::filter), targetSamples(scene_, shot.mode)),
        .tracer = kernel::Tracer::Solid,
        .depth = render.get(keys::render::depth),
        .seed = std::uint32_t(render.get(keys::render::seed)),
        .gridSide = std::uint32_t(gridSideOf(scene_)),
        .clamp = clamp > 0 ? float(clamp) : kernel::infinity,
        .aimsAtLights = strategy != Strategy::Surfaces,
        .bouncesFindLights = strategy != Strategy::Lights,
        .lightSamples = 1,
        .patience = 1.5f};
    data.showsEnvironment = world.get(keys::world::backdrop) == Backdrop::Environment && data.lights.environment.image;

    if (shot.mode == Mode::Path) {
        data.tracer = kernel::Tracer::Path;
    } else if (shot.mode == Mode::Whitted) {
        if (!classicLights_)
            classicLights_ = std::make_unique<ClassicLights>(scene_, *environment_.value, *lights_);
        data.tracer = kernel::Tracer::Whitted;
        data.classic = classicLights_->view(render);
        data.classic.hasTintedShadows = data.hasHoles || anyMaterial(&Material::transmits);
    }
    return data;
}

} // namespace raystage
