#include "tests/cuda/bvh/stage.h"

#include "render/compile/conversions.h"

namespace raystage {

using namespace kernel;

namespace {

const Material* materialFor(Finish finish) {
    static const Texture chequers{Source::Checker, CoordinateSet::Box, {3, 0}, {0, 3}, {0.13f, 0.29f}, {1, 1, 1}};
    static const auto materials = [] {
        std::array<Material, 3> all{};
        for (Material& material : all)
            material.constant.coverage = 1;
        all[int(Finish::Chequered)].alphaMap = &chequers;
        all[int(Finish::Chequered)].alphaCutoff = 0.5f;
        all[int(Finish::Veiled)].constant.coverage = 0.4f;
        return all;
    }();
    return &materials[int(finish)];
}

void addSquare(MeshData& mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    mesh.triangles.emplace_back(a, b, c), mesh.triangles.emplace_back(a, c, d);
}

} // namespace

Mesh ballMesh(uint32_t rings, float bumpiness) {
    SpatialDice dice(rings);
    MeshData mesh;
    const uint32_t around = 2 * rings;
    for (uint32_t ring = 0; ring <= rings; ++ring)
        for (uint32_t step = 0; step < around; ++step) {
            const float angle = pi * ring / rings;
            const Float3 unit = sphericalDirection(std::sin(angle), std::cos(angle), float(step) / around);
            const bool isPole = ring % rings == 0;
            mesh.positions.emplace_back(
                toGlm(isPole ? Float3{0, 0, unit.z} : unit * (1 + bumpiness * dice.between(-1, 1))));
            const uint32_t here = ring * around + step, beside = ring * around + (step + 1) % around;
            if (ring < rings)
                addSquare(mesh, here, here + around, beside + around, beside);
        }
    mesh.slotEnds = {uint32_t(mesh.triangles.size() / 2), uint32_t(mesh.triangles.size())};
    return Mesh(std::move(mesh));
}

Mesh cubeMesh(uint32_t squares) {
    MeshData mesh;
    for (int side = 0; side < 6; ++side)
        for (uint32_t row = 0; row <= squares; ++row)
            for (uint32_t column = 0; column <= squares; ++column) {
                const uint32_t here = mesh.positions.size();
                glm::vec3& position = mesh.positions.emplace_back(side < 3 ? -1 : 1);
                position[(side + 1) % 3] = 2.0f * row / squares - 1;
                position[(side + 2) % 3] = 2.0f * column / squares - 1;
                if (row < squares && column < squares)
                    addSquare(mesh, here, here + 1, here + squares + 2, here + squares + 1);
            }
    return Mesh(std::move(mesh));
}

Mesh soupMesh(uint32_t triangles, uint32_t seed) {
    SpatialDice dice(seed);
    std::vector<glm::vec3> corners;
    for (uint32_t index = 0; index < triangles; ++index) {
        const Float3 a = dice.point(), b = a + dice.point() * (index % 97 < 2 ? 0.7f : 0.08f);
        const Float3 c = a + dice.point() * (index % 97 == 0 ? 0.7f : index % 13 == 0 ? 0 : 0.08f);
        corners.insert(corners.end(), {toGlm(a), toGlm(b), toGlm(c)});
    }
    return meshWithCorners(std::move(corners));
}

Mesh meshWithCorners(std::vector<glm::vec3> corners) {
    MeshData mesh{std::move(corners)};
    for (uint32_t first = 0; first < mesh.positions.size(); first += 3)
        mesh.triangles.emplace_back(first, first + 1, first + 2);
    return Mesh(std::move(mesh));
}

Placement<float> placedAt(Float3 position, Float3 scale) {
    return {{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}, position};
}

uint32_t TestStage::add(const Mesh& mesh, const Placement<float>& placement, Finish finish) {
    const bool isSphere = mesh->triangles.empty();
    const uint32_t slots = isSphere ? 1 : mesh->slotEnds.size();
    table.objects.emplace_back(mesh, table.parts.size(), slots);
    for (uint32_t slot = 0; slot < slots; ++slot)
        table.parts.push_back(
            {.toWorld = placement,
             .triangles =
                 isSphere ? nullptr : reinterpret_cast<const Triangle*>(mesh->triangles.data()) + mesh.slotBegin(slot),
             .positions = reinterpret_cast<const Float3*>(mesh->positions.data()),
             .material = materialFor(slot + 1 == slots ? finish : Finish::Solid),
             .triangleCount = isSphere ? 1 : mesh->slotEnds[slot] - mesh.slotBegin(slot)});
    return table.objects.size() - 1;
}

void TestStage::place(uint32_t object, const Placement<float>& placement) {
    for (uint32_t slot = 0; slot < table.objects[object].partCount; ++slot)
        table.parts[table.objects[object].firstPart + slot].toWorld = placement;
}

Hit<float> CountingTracer::findHit(const Ray<float>& ray, float reach, uint32_t noise) {
    return BvhTracer<true, StepTally>{data_, parts_, {&steps}}.findHits(ray, reach, noise);
}

bool CountingTracer::isClear(const Ray<float>& ray, float reach, uint32_t noise) {
    return BvhTracer<true, StepTally>{data_, parts_, {&steps}}.findClear({ray, reach, {}, 0, noise});
}

} // namespace raystage
