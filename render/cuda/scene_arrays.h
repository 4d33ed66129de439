#pragma once

#include "render/cuda/launch.h"

// Every pointer in the kernels' records, with the length of its array. `visit(pointer, length)` may replace the
// pointer. A new array needs a line here, and a new record with pointers a function.
namespace raystage::cuda {

/// The length of an array that the record cannot tell. `SceneCopy` uploads those first.
inline constexpr std::size_t keptApart = ~std::size_t(0);

void visitArrays(kernel::Image& image, auto&& visit) {
    const std::size_t channel = image.type == kernel::TexelType::Byte   ? 1
                                : image.type == kernel::TexelType::Word ? 2
                                                                        : 4;
    for (kernel::MipLevel& level : std::span(image.levels, image.levelCount))
        visit(level.texels, 4 * channel * level.width * level.height);
}

void visitArrays(kernel::Texture& texture, auto&& visit) {
    visitArrays(texture.image, visit);
}

void visitArrays(kernel::Map& map, auto&& visit) {
    visitArrays(map.texture, visit);
}

void visitArrays(kernel::Material& material, auto&& visit) {
    visit(material.maps, material.mapCount);
    visit(material.emissionMap, 1);
    visit(material.alphaMap, 1);
}

void visitArrays(kernel::Part& part, auto&& visit) {
    [&](auto*&... pointers) { (visit(pointers, keptApart), ...); }(part.triangles, part.positions, part.material,
                                                                   part.normals, part.uvs, part.secondUvs, part.colors,
                                                                   part.tangents);
}

void visitArrays(kernel::Distribution& distribution, auto&& visit) {
    visit(distribution.starts, distribution.count + 1);
    visit(distribution.guide, distribution.total >> distribution.guideShift);
}

void visitArrays(kernel::Environment& environment, auto&& visit) {
    visit(environment.image, 1);
    visit(environment.cells, 1);
    visitArrays(environment.choice, visit);
}

void visitArrays(kernel::Emitter& emitter, auto&& visit) {
    visit(emitter.part, keptApart);
}

void visitArrays(kernel::Lights& lights, auto&& visit) {
    visitArrays(lights.choice, visit);
    visitArrays(lights.environment, visit);
    visit(lights.lamps, lights.lampCount);
    visit(lights.lampBalls, lights.lampBallCount);
    visit(lights.chosen, lights.choice.count);
    visit(lights.emitters, lights.choice.count - lights.lampCount);
    visit(lights.emitterPlaces, lights.emitterPlaceCount);
    visit(lights.firstEmitters, lights.partCount);
    visit(lights.zones.all, lights.zones.count);
    visit(lights.zones.foci, lights.zones.count);
    visit(lights.zones.splits, 2 * lights.zones.count - 3);
}

void visitArrays(kernel::Caustics& caustics, auto&& visit) {
    visitArrays(caustics.choice, visit);
    visit(caustics.triangles, caustics.choice.count);
    visit(caustics.densities, caustics.partCount);
}

void visitArrays(kernel::SceneData& scene, auto&& visit) {
    visit(scene.parts, keptApart);
    visitArrays(scene.lights, visit);
    visitArrays(scene.caustics, visit);
    visit(scene.classic.lights, scene.classic.lightCount);
    visit(scene.albedos, 1);
}

template <class Record>
concept HoldsPointers = requires(Record record) { visitArrays(record, [](auto*&, std::size_t) {}); };

} // namespace raystage::cuda
