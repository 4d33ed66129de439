#include "render/compile/compiled_scene.h"

#include "render/compile/albedos.h"
#include "render/compile/conversions.h"
#include "scenegraph/model/invalidation.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <ranges>

namespace raystage {
namespace {

kernel::Camera cameraFor(const Shot& shot, PixelFilter filter) {
    using enum kernel::FilterShape;
    const auto [axes, position] = toPlacement(shot.view.toWorld);
    return {position,
            axes,
            {float(shot.view.halfSize.x), float(shot.view.halfSize.y)},
            shot.view.isOrthographic,
            shot.width,
            shot.height,
            filter == PixelFilter::Box ? Box : (filter == PixelFilter::Tent ? Tent : Gaussian)};
}

kernel::Background backgroundFor(const Entity& world, bool hasEnvironment) {
    const Backdrop backdrop = world.get(keys::world::backdrop);
    return {backdrop == Backdrop::Environment && hasEnvironment,
            toKernel(backdrop == Backdrop::Color ? world.get(keys::world::backdropColor) : glm::dvec3(0)),
            backdrop == Backdrop::Transparent ? 0.0f : 1.0f};
}

} // namespace

void CompiledScene::update(const Scene& scene, const std::stop_token& stop) {
    pending_.merge(invalidatedBetween(scene_, scene));
    scene_ = scene;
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
                environment_ = std::make_unique<EnvironmentMap>(scene.world());
        },
        albedoTable);
    if (needs(Stage::Objects, Stage::Materials, Stage::Environment, Stage::Lights))
        lights_ = std::make_unique<LightTable>(scene, *environment_, objects_, *materials_);
    pending_.clear();
}

void CompiledScene::updateMaterials(const std::stop_token& stop) {
    // The old table holds on to its images until the new one has taken those that it shares.
    materials_ = std::make_unique<MaterialTable>(scene_, objects_.materials, stop);
    std::vector<bool> hasHoles;
    for (std::size_t index = 0; index < objects_.parts.size(); ++index) {
        objects_.parts[index].material = &materials_->at(objects_.materials[index]);
        hasHoles.push_back(objects_.parts[index].material->hasHoles());
    }
    if (hasHoles != std::exchange(partHasHoles_, hasHoles))
        ++geometryVersion_;
}

kernel::SceneData CompiledScene::dataFor(const Shot& shot) const {
    const Entity &render = scene_.render(), &world = scene_.world();
    const auto materials = materials_->all() | std::views::values;
    const kernel::Lights lights = lights_->view();
    const bool isSolid = shot.mode == Mode::Solid;
    const double clamp = render.get(keys::render::clamp);
    return {.parts = objects_.parts.data(),
            .hasGlass = std::ranges::any_of(materials, &kernel::Material::transmits),
            .hasHoles = std::ranges::any_of(materials, &kernel::Material::hasHoles),
            .lights = lights,
            .albedos = &albedoTable(),
            .ground = {world.get(keys::world::ground) && !isSolid, float(world.get(keys::world::groundHeight)),
                       toKernel(world.get(keys::world::groundColor))},
            .background = backgroundFor(world, lights.environment.image != nullptr),
            .camera = cameraFor(shot, render.get(keys::render::filter)),
            .isSolid = isSolid,
            .depth = render.get(keys::render::depth),
            .seed = std::uint32_t(render.get(keys::render::seed)),
            .clamp = clamp > 0 ? float(clamp) : kernel::infinity};
}

} // namespace raystage
