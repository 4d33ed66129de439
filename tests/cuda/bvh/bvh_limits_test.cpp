#include "render/compile/conversions.h"
#include "render/kernel/geometry.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/schema/error.h"
#include "tests/cuda/bvh/stage.h"

#include <tbb/task_arena.h> // before Qt defines `emit`

#include <QTest>

#include <thread>

using namespace raystage;
using namespace raystage::kernel;

namespace {

constexpr std::array bothUses{Bvh::Use::Editing, Bvh::Use::Rendering};
constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

std::vector<Placement<float>> awkwardPlacements() {
    const Basis<float> turned = basisAround(normalize(Float3{1, 2, 3}));
    return {placedAt({}),
            placedAt({}, Float3::all(1e-6f)),
            placedAt({}, Float3::all(1e7f)),
            placedAt({20'000, -30'000, 500}),
            placedAt({1, 2, 3}, {-300, 1, 0.05f}),
            {turned, {900, 800, -700}},
            {{turned.x + turned.y * 2, -turned.y, turned.z * 0.3f}, {0.1f, 0.2f, 0.3f}}};
}

/// Rays from inside a closed mesh, aimed at its vertices and at points of its edges.
int leaksFrom(const Mesh& mesh, const Placement<float>& placement, Bvh::Use use) {
    TestStage stage;
    stage.add(mesh, placement);
    Bvh bvh(use);
    bvh.build(stage.table, {});
    CountingTracer tracer(bvh.data(), stage.table);
    const auto inWorld = [&](Float3 point) { return placement.linear.toWorld(point) + placement.translation; };
    SpatialDice dice(1);
    int leaks = 0;
    for (int index = 0; index < 30'000; ++index) {
        const glm::uvec3 corners = mesh->triangles[dice.bits() % mesh->triangles.size()];
        const uint32_t corner = dice.bits() % 3;
        const Float3 a = toKernel(mesh->positions[corners[corner]]),
                     b = toKernel(mesh->positions[corners[(corner + 1) % 3]]);
        const Float3 target = index % 2 == 0 ? a : mix(a, b, dice.between(0, 1));
        // From the middle, from anywhere, and along an axis or a plane of them.
        const Float3 starts[] = {{}, dice.point() * 0.3f, target * Float3{1, 1, 0}, target * Float3{0, 0, 1}};
        Float3 start = starts[dice.bits() % 4];
        start = length(start) < 0.6f ? start : Float3{};
        const Ray<float> ray{inWorld(start), inWorld(target) - inWorld(start)};
        leaks += tracer.findHit(ray).part == noPart || tracer.isClear(ray, infinity);
    }
    return leaks;
}

/// Triangles that double in size and distance along each axis, so that the cheapest tree is one long chain.
Mesh doublingMesh() {
    std::vector<glm::vec3> corners;
    for (int power = -45; power < 45; ++power)
        for (int side = 0; side < 6; ++side) {
            const float size = std::ldexp(side < 3 ? 1.0f : -1.0f, power);
            for (const glm::vec3 corner : {glm::vec3(1, -0.1, -0.1), glm::vec3(1, 0.1, -0.1), glm::vec3(1, 0, 0.1)})
                corners.push_back(glm::vec3(corner[side % 3], corner[(side + 1) % 3], corner[(side + 2) % 3]) * size);
        }
    return meshWithCorners(std::move(corners));
}

uint32_t levelsFrom(const BvhData& data, uint32_t index) {
    const BvhNode& node = data.nodes[index];
    if (node.isInstance())
        return 0;
    uint32_t below = 0;
    for (uint32_t child = 0; child < countBits(node.stepsAndInnerSlots >> 24); ++child)
        below = std::max(below, levelsFrom(data, node.firstChild + child));
    return below + 1;
}

} // namespace

class BvhLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void noRayLeavesAClosedMesh() {
        for (const Mesh& mesh : {ballMesh(24), ballMesh(7, 0.1f), cubeMesh(8)})
            for (const Placement<float>& placement : awkwardPlacements())
                for (const Bvh::Use use : bothUses)
                    QCOMPARE(leaksFrom(mesh, placement, use), 0);
    }

    void boxesHideNothingThatATriangleTestFinds() {
        for (const Placement<float>& placement : awkwardPlacements()) {
            TestStage stage;
            stage.add(cubeMesh(2), placement), stage.add(soupMesh(100, 1), placement);
            Bvh bvh(Bvh::Use::Rendering);
            bvh.build(stage.table, {});
            CountingTracer tracer(bvh.data(), stage.table);
            SpatialDice dice(2);
            for (int index = 0; index < 10'000; ++index) { // at corners, which lie on the boxes, from near and far
                const auto& [x, y, z] = bvh.primitives()[dice.bits() % bvh.primitives().size()].rows;
                const Float3 way = placement.linear.toWorld(dice.direction()) * std::ldexp(1.0f, index % 16 - 2);
                const Ray<float> ray{Float3{x.values.x, y.values.x, z.values.x} - way, way};
                const BvhRay prepared(ray);
                const bool meetsAny = std::ranges::any_of(bvh.primitives(), [&](const BvhPrimitive& triangle) {
                    Hit<float> hit{};
                    return prepared.meetsTriangle(prepared.turn(triangle), infinity, hit);
                });
                QCOMPARE(tracer.findHit(ray).part != noPart, meetsAny);
            }
        }
    }

    void raysThatLeaveASurfaceDoNotMeetItAgain() {
        for (const Mesh& convex : {cubeMesh(), cubeMesh(6), Mesh()})
            for (const Placement<float>& placement : awkwardPlacements())
                for (const Bvh::Use use : bothUses) {
                    TestStage stage;
                    stage.add(convex, placement);
                    Bvh bvh(use);
                    bvh.build(stage.table, {});
                    CountingTracer tracer(bvh.data(), stage.table);
                    SpatialDice dice(3);
                    int blocked = 0;
                    for (int index = 0; index < 10'000; ++index) {
                        const Ray<float> ray{placement.translation, placement.linear.toWorld(dice.direction())};
                        const Hit<float> hit = tracer.findHit(ray);
                        QCOMPARE(hit.part, 0);
                        const Geometry<float> at(stage.table.parts.data(), ray, hit, true);
                        const Float3 away = at.outward * -at.side; // half of the cube's sides are wound inwards
                        const Float3 onwards = normalize(dice.direction() + away * 1.01f);
                        blocked += !tracer.isClear({at.position + away * at.clearance, onwards}, infinity);
                    }
                    QCOMPARE(blocked, 0);
                }
    }

    void nothingIsMetInAnEmptyScene() {
        TestStage stage;
        Bvh bvh(Bvh::Use::Editing);
        const auto isEmpty = [&] {
            CountingTracer tracer(bvh.data(), stage.table);
            const Hit<float> hit = tracer.findHit({{0, 0, -1}, {0, 0, 1}}, 7);
            return hit.part == noPart && hit.distance == 7 && bvh.bounds().empty() && bvh.primitives().empty();
        };
        QVERIFY(isEmpty());
        stage.add(meshWithCorners({{-1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}}), placedAt({}));
        stage.add(cubeMesh(), placedAt({}, {0, 0, 0}));
        bvh.build(stage.table, {});
        QVERIFY(isEmpty());
    }

    void whatIsOutOfRangeLeavesTheRestAlone() {
        for (const Bvh::Use use : bothUses)
            for (const float bad : {notANumber, infinity, 1e30f}) {
                TestStage stage;
                stage.add(cubeMesh(), placedAt({}));
                for (const Mesh& mesh : {cubeMesh(), Mesh()})
                    stage.add(mesh, placedAt({0, bad, 0})), stage.add(mesh, placedAt({0, 0, 3}, {bad, 1, 1}));
                stage.add(meshWithCorners({{-1, -1, 2}, {1, -1, 2}, {0, 1e30, 2}}), placedAt({}));
                Bvh bvh(use);
                bvh.build(stage.table, {});
                const auto distanceDown = [&] {
                    return CountingTracer(bvh.data(), stage.table).findHit({{0, 0, 9}, {0, 0, -1}}).distance;
                };
                QCOMPARE(distanceDown(), 8);
                QVERIFY(std::abs(bvh.bounds().max.z - 1) < 1e-5);
                stage.place(3, placedAt({0, 0, 5})), bvh.move(stage.table, {3}, {});
                QCOMPARE(distanceDown(), 3);
                stage.place(3, placedAt({0, 0, bad})), bvh.move(stage.table, {3}, {});
                QCOMPARE(distanceDown(), 8);
            }
    }

    void raysThatMakeNoSenseMissAtOnce() {
        TestStage stage;
        stage.add(ballMesh(8), placedAt({}));
        Bvh bvh(Bvh::Use::Editing);
        bvh.build(stage.table, {});
        CountingTracer tracer(bvh.data(), stage.table);
        for (const float bad : {notANumber, infinity, -infinity}) {
            QCOMPARE(tracer.findHit({{0, bad, 0}, {0, 0, 1}}).part, noPart);
            QCOMPARE(tracer.findHit({{}, {bad, 0, 1}}).part, noPart);
        }
        QCOMPARE(tracer.findHit({}).part, noPart);
        QCOMPARE(tracer.findHit({{}, {0, 0, 1}}, notANumber).part, noPart);
        QCOMPARE(tracer.findHit({{}, {0, 0, 1}}, -1).part, noPart);
        QCOMPARE(tracer.steps.nodes, 0);
    }

    void treesFitTheStack() {
        TestStage alone;
        alone.add(doublingMesh(), placedAt({}));
        Bvh bvh(Bvh::Use::Editing);
        bvh.build(alone.table, {});
        QCOMPARE(levelsFrom(bvh.data(), 0), deepestBvh);
        CountingTracer tracer(bvh.data(), alone.table);
        for (int power = -45; power < 45; ++power) {
            const Hit<float> hit = tracer.findHit({{std::ldexp(0.75f, power), 0, 0}, {1, 0, 0}});
            QCOMPARE(hit.triangle, uint32_t(6 * (power + 45)));
        }
        QCOMPARE_LE(tracer.steps.deepestStack, deepestBvh);

        TestStage many;
        const Mesh cube = cubeMesh();
        for (const glm::vec3 position : alone.table.objects[0].mesh->positions)
            many.add(cube, placedAt(toKernel(position), Float3::all(0x1p-40f)));
        bvh.build(many.table, {});
        QCOMPARE_LE(levelsFrom(bvh.data(), bvh.data().root), deepestBvh);
    }

    void trianglesThatCoincideAreHalved() {
        std::vector<glm::vec3> corners;
        for (int copy = 0; copy < 10'000; ++copy)
            corners.insert(corners.end(), {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}});
        TestStage stage;
        stage.add(meshWithCorners(std::move(corners)), placedAt({}));
        Bvh bvh(Bvh::Use::Rendering);
        bvh.build(stage.table, {});
        QCOMPARE_LE(levelsFrom(bvh.data(), 0), uint32_t(std::bit_width(10'000u)));
        QCOMPARE(CountingTracer(bvh.data(), stage.table).findHit({{0, 0, 2}, {0, 0, -1}}).distance, 2);
    }

    void raysTakeFewSteps() {
        TestStage stage;
        stage.add(ballMesh(160, 0.002f), placedAt({}));
        for (const Bvh::Use use : bothUses) {
            Bvh bvh(use);
            bvh.build(stage.table, {});
            CountingTracer tracer(bvh.data(), stage.table);
            SpatialDice dice(4);
            constexpr int rays = 2000;
            for (int index = 0; index < rays; ++index) {
                const Float3 from = index % 2 == 0 ? dice.direction() : Float3{0, -1, 0};
                tracer.findHit({from * 3 + dice.point() * 0.5f, -from});
            }
            qInfo("%g nodes, %g triangles", double(tracer.steps.nodes) / rays, double(tracer.steps.primitives) / rays);
            QCOMPARE_LT(tracer.steps.nodes, 14 * rays);
            QCOMPARE_LT(tracer.steps.primitives, 7 * rays);
        }
    }

    void treesDoNotDependOnThreadsOrOnAStoppedBuild() {
        TestStage stage;
        stage.add(ballMesh(150, 0.01f), placedAt({})), stage.add(soupMesh(20'000, 5), placedAt({}));
        for (const Bvh::Use use : bothUses) {
            Bvh stopped(use), alone(use);
            std::stop_source early;
            early.request_stop();
            QVERIFY_THROWS_EXCEPTION(Cancelled, stopped.build(stage.table, early.get_token()));
            std::jthread([&](const std::stop_token& stop) { // which is stopped as soon as it has started
                try {
                    stopped.build(stage.table, stop);
                } catch (const Cancelled&) {
                    return;
                }
            })
                .request_stop();
            stopped.build(stage.table, {});
            tbb::task_arena(1).execute([&] { alone.build(stage.table, {}); });
            QVERIFY(std::ranges::equal(std::as_bytes(stopped.nodes()), std::as_bytes(alone.nodes())));
            QVERIFY(std::ranges::equal(std::as_bytes(stopped.primitives()), std::as_bytes(alone.primitives())));
        }
    }
};

QTEST_APPLESS_MAIN(BvhLimitsTest)
#include "bvh_limits_test.moc"
