#include "render/kernel/geometry.h"
#include "tests/cuda/bvh/reference.h"

#include <QTest>

using namespace raystage;
using namespace raystage::kernel;

namespace {

constexpr float stageSize = 10;

/// Turned, and in turn plain, stretched, mirrored or sheared.
Placement<float> anyPlacement(SpatialDice& dice, Float3 centre = {}) {
    Basis<float> m = basisAround(dice.direction(), dice.direction());
    const float size = dice.between(0.3f, 1.5f);
    const uint32_t kind = dice.bits() % 4;
    m.x = kind == 1 ? m.x * 0.2f : kind == 2 ? -m.x : kind == 3 ? m.x + m.y * 0.8f : m.x;
    return {{m.x * size, m.y * size, m.z * size}, centre + dice.point() * stageSize};
}

TestStage crowdOf(const std::vector<Mesh>& meshes, int count, bool hasHoles, Float3 centre = {}) {
    SpatialDice dice(count);
    TestStage stage;
    for (int index = 0; index < count; ++index)
        stage.add(meshes[index % meshes.size()], anyPlacement(dice, centre),
                  hasHoles ? Finish(dice.bits() % 3) : Finish::Solid);
    return stage;
}

TestStage mixedCrowd(Float3 centre = {}) {
    return crowdOf({ballMesh(8, 0.1f), cubeMesh(), soupMesh(300, 1), Mesh()}, 400, true, centre);
}

/// Rays from anywhere, along the axes, of limited reach, and bounced off what they hit.
void compare(const TestStage& stage, const BvhData& data, std::size_t rays, Float3 centre = {}) {
    const float rounding = 0x1p-17f * stageSize + 0x1p-21f * largest(abs(centre));
    Comparison comparison(stage.table, data, rounding);
    SpatialDice dice(rays);
    while (comparison.rays < rays) {
        Ray<float> ray{centre + dice.point() * stageSize, dice.direction() * dice.between(0.1f, 10)};
        if (dice.bits() % 8 == 0)
            ray.direction = ray.direction * Float3{float(dice.bits() % 2), float(dice.bits() % 2), 1};
        const uint32_t noises[] = {dice.bits() | 1, dice.bits() | 1, stopsAtAllButClear, stopsAtAllButNearlyClear};
        const uint32_t noise = noises[dice.bits() % 4];
        const Hit<float> hit = comparison.check(ray, dice.bits() % 4 == 0 ? dice.between(0, 5) : infinity, noise);
        if (hit.part == noPart)
            continue;
        const Geometry<float> at(stage.table.parts.data(), ray, hit, true);
        const Float3 onwards = dice.direction();
        comparison.check({at.position + at.outward * (4 * rounding * signOf(dot(onwards, at.outward))), onwards},
                         infinity, noise);
    }
    qInfo("%zu rays, %zu hits, %zu ties, %zu borderline", comparison.rays, comparison.hits, comparison.ties,
          comparison.borderline);
    QVERIFY2(comparison.failures == 0,
             (std::to_string(comparison.failures) + ", first " + comparison.firstFailure).c_str());
    QCOMPARE_GT(comparison.hits, rays / 5);
    // So many rays pass within one step of a float of an edge of the small triangles.
    constexpr float smallTriangle = 0.05f;
    const float floatStep = 0x1p-23f * (stageSize + largest(abs(centre)));
    QCOMPARE_LE(comparison.borderline, 1 + rays * floatStep / smallTriangle);
}

void compareBothUses(const TestStage& stage, std::size_t rays, Float3 centre = {}) {
    for (const Bvh::Use use : {Bvh::Use::Editing, Bvh::Use::Rendering}) {
        Bvh bvh(use);
        bvh.build(stage.table, {});
        compare(stage, bvh.data(), rays, centre);
    }
}

/// Stands for a device, which is sent only what is said to have changed.
struct Copy {
    void follow(const Bvh& bvh, const Bvh::Changes& changes) {
        update(nodes, bvh.nodes(), changes.nodes), update(primitives, bvh.primitives(), changes.primitives);
        data = {nodes.data(), primitives.data(), bvh.data().root};
    }

    template <class T>
    static void update(std::vector<T>& copy, std::span<const T> original, Bvh::Range range) {
        QCOMPARE_LE(range.first + range.count, original.size());
        copy.resize(original.size());
        std::ranges::copy(original.subspan(range.first, range.count), copy.begin() + range.first);
        QVERIFY(std::ranges::equal(std::as_bytes(std::span(copy)), std::as_bytes(original)));
    }

    std::vector<BvhNode> nodes;
    std::vector<BvhPrimitive> primitives;
    BvhData data;
};

} // namespace

class BvhAgreementTest : public QObject {
    Q_OBJECT

private slots:
    void aLargeMesh() {
        TestStage stage;
        stage.add(soupMesh(40'000, 2), placedAt({}, Float3::all(stageSize)));
        compareBothUses(stage, 100'000);
    }

    void instances() {
        compareBothUses(crowdOf({ballMesh(10, 0.1f), cubeMesh(2), soupMesh(200, 3)}, 600, false), 300'000);
    }

    void spheres() { compareBothUses(crowdOf({Mesh()}, 600, false), 200'000); }

    void cutOuts() { compareBothUses(mixedCrowd(), 300'000); }

    void farFromTheOrigin() {
        constexpr Float3 centre{3000, -5000, 700};
        compareBothUses(mixedCrowd(centre), 100'000, centre);
    }

    void instancesAmongFlattenedMeshes() {
        TestStage stage = crowdOf({ballMesh(30, 0.02f)}, 400, true);
        stage.add(cubeMesh(3), placedAt({}, Float3::all(stageSize)));
        stage.add(ballMesh(9), placedAt({1, 2, 3}, {6, 6, 0}), Finish::Veiled);
        Bvh bvh(Bvh::Use::Rendering);
        bvh.build(stage.table, {});
        QCOMPARE_LT(bvh.primitives().size(), 20'000);
        compare(stage, bvh.data(), 100'000);
    }

    void afterMoves() {
        for (const Bvh::Use use : {Bvh::Use::Editing, Bvh::Use::Rendering}) {
            TestStage stage = mixedCrowd();
            SpatialDice dice(4);
            Bvh bvh(use);
            Copy copy;
            copy.follow(bvh, bvh.build(stage.table, {}));
            const auto move = [&](const std::vector<uint32_t>& objects, float thickness) {
                for (const uint32_t object : objects) {
                    Placement<float> placement = anyPlacement(dice);
                    placement.linear.z = placement.linear.z * thickness;
                    stage.place(object, placement);
                }
                copy.follow(bvh, bvh.move(stage.table, objects, {}));
                compare(stage, copy.data, 15'000);
            };
            move({0, 1, 2, 3, 50, 99}, 1);
            move({0, 1, 2, 3, 50, 99}, 1);
            move({0, 2}, 0);
            move({0, 2, 7}, 1);
            std::vector<uint32_t> all(stage.table.objects.size());
            std::iota(all.begin(), all.end(), 0);
            move(all, 1);
            move({399}, 1);
        }
    }

    void aMoveChangesOnlyTheTopTreeAndKeepsItFast() {
        TestStage stage = crowdOf({ballMesh(20), cubeMesh()}, 500, false);
        Bvh bvh(Bvh::Use::Editing), fresh(Bvh::Use::Editing);
        bvh.build(stage.table, {});
        SpatialDice dice(5);
        int refits = 0;
        for (uint32_t object = 0; object < 500; ++object) {
            stage.place(object, anyPlacement(dice));
            const Bvh::Changes changes = bvh.move(stage.table, {object}, {});
            QCOMPARE(changes.primitives.count, 0);
            QCOMPARE(changes.nodes.first, bvh.data().root);
            refits += changes.nodes.first + changes.nodes.count < bvh.nodes().size();
        }
        QCOMPARE_GT(refits, 400);

        fresh.build(stage.table, {});
        CountingTracer moved(bvh.data(), stage.table), built(fresh.data(), stage.table);
        for (int index = 0; index < 5000; ++index) {
            const Ray<float> ray{dice.point() * stageSize, dice.direction()};
            QCOMPARE(moved.findHit(ray).distance, built.findHit(ray).distance);
        }
        QCOMPARE_LT(moved.steps.nodes, 1.3 * built.steps.nodes);
    }

    void meshesComeAndGo() {
        const Mesh ball = ballMesh(12, 0.1f), cube = cubeMesh(3), soup = soupMesh(500, 6);
        Bvh bvh(Bvh::Use::Editing);
        Copy copy;
        const auto show = [&](const std::vector<Mesh>& meshes, bool hasHoles) {
            const TestStage stage = crowdOf(meshes, 500, hasHoles);
            const Bvh::Changes changes = bvh.build(stage.table, {});
            copy.follow(bvh, changes);
            compare(stage, copy.data, 15'000);
            return changes.primitives;
        };
        const std::size_t ofBall = show({ball}, false).count;
        const Bvh::Range ofCube = show({cube, ball}, false);
        QCOMPARE(ofCube.first, ofBall);
        QCOMPARE(ofCube.count, cube->triangles.size());
        show({soup, cube}, false);
        QCOMPARE(show({cube}, false).count, 0);
        QCOMPARE(bvh.primitives().size(), cube->triangles.size());
        show({cube, ball}, true);
    }
};

QTEST_APPLESS_MAIN(BvhAgreementTest)
#include "bvh_agreement_test.moc"
