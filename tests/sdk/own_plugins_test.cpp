#include "scenegraph/model/objects.h"
#include "scenegraph/model/transform.h"
#include "tests/sdk/trials.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <numbers>

namespace raystage {
namespace {

using std::numbers::pi;
using Texts = std::vector<std::string>;

Entity generated(const std::string& id, const Texts& options) {
    const Chosen generator(id, options);
    return runGenerator(generator.plugin, generator.options).node;
}

Scene table() {
    return sceneFrom(R"("materials": [{"name": "Red"}], "nodes": [
        {"name": "Rack", "type": "group", "position": [10, 0, 0], "scale": [2, 2, 2]},
        {"name": "Peg", "type": "box", "parent": "Rack", "size": [1, 0.5, 0.25], "materials": ["Red"]},
        {"name": "Glow", "type": "point_light", "parent": "Peg", "position": [0, 0, 1]},
        {"name": "Slab", "type": "box", "size": [40, 20, 2], "scale": [-1, 1, 1]},
        {"name": "Ball", "type": "sphere", "radius": 30, "position": [0, 0, 100]}])");
}

Scene arrayed(const Scene& scene, const Texts& selected, const Texts& options) {
    std::vector<Id> selection;
    for (const std::string& name : selected)
        selection.push_back(named(scene, name).id);
    const Chosen array("array", options);
    return applyEdits(scene, runCommand(array.plugin, array.options, scene, selection).edits).scene;
}

std::vector<glm::dmat4> copiesIn(const Scene& scene, const char* group) {
    std::vector<glm::dmat4> copies;
    for (const Id id : scene.childrenOf(named(scene, group).id))
        copies.push_back(worldMatrix(scene, id));
    return copies;
}

Picture bloomed(Picture picture, const Texts& options) {
    const Chosen bloom("bloom", options);
    runFilter(bloom.plugin, bloom.options, picture.width, picture.height, picture.pixels);
    return picture;
}

/// A square of bright orange, `zoom` pixels wide, in a picture of 64 x 40 such squares.
Picture spark(int zoom, glm::ivec2 at, glm::vec4 around) {
    Picture picture{64 * zoom, 40 * zoom};
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            picture.pixels.push_back(glm::ivec2(x, y) / zoom == at ? glm::vec4(400, 200, 0, 1) : around);
    return picture;
}

} // namespace

class OwnPluginsTest : public QObject {
    Q_OBJECT

private slots:
    void sixPrimitivesAreShapesOfTheScene() {
        for (const Kind kind : {Kind::Box, Kind::Sphere, Kind::Plane, Kind::Cylinder, Kind::Cone, Kind::Torus})
            QCOMPARE(generated(std::string(infoOf(kind).key), {}).kind, kind);
        QCOMPARE(generated("torus", {"tube_radius=0.25"}).get(keys::shape::tubeRadius), 0.25);
        QCOMPARE(generated("box", {"size=1,2,3"}).get(keys::shape::boxSize), glm::dvec3(1, 2, 3));
    }

    void generatedMeshesHaveTheirAreaAndFaceOutwards_data() {
        QTest::addColumn<std::string>("id");
        QTest::addColumn<Texts>("options");
        QTest::addColumn<double>("area");
        const auto backdrop = [](const char* radius, double length) {
            QTest::newRow(radius) << std::string("backdrop")
                                  << Texts{"width=2", "height=3", "front=4", "behind=1", radius} << 2 * length;
        };
        backdrop("radius=1", 4 + pi / 2 + 2);
        backdrop("radius=0", 5 + 3);
        backdrop("radius=99", 2 + 3 * pi / 2);
        QTest::newRow("spring") << std::string("spring") << Texts{"turns=2", "radius=1", "wire=0.1", "height=0.5"}
                                << 4 * pi * 0.2 * pi;
    }

    void generatedMeshesHaveTheirAreaAndFaceOutwards() {
        QFETCH(std::string, id);
        QFETCH(Texts, options);
        QFETCH(double, area);
        const Entity node = generated(id, options);
        COMPARE_NEAR(areaOf(std::array{PlacedNode{&node, glm::dmat4(1)}}), area, area / 100);
        const MeshData& mesh = *node.get(keys::shape::mesh);
        for (const glm::uvec3 t : mesh.triangles) {
            const glm::vec3 face =
                cross(mesh.positions[t.y] - mesh.positions[t.x], mesh.positions[t.z] - mesh.positions[t.x]);
            for (const unsigned corner : {t.x, t.y, t.z})
                QCOMPARE_GT(dot(normalize(face), mesh.normals[corner]), 0.95);
        }
    }

    void aLineCopiesAllThatIsUnderTheSelection() {
        const Scene scene = arrayed(table(), {"Peg", "Glow"}, {"count=3", "step=1.5,0,2"});
        QCOMPARE(copiesIn(scene, "Array").size(), 2u);
        const Entity& last = named(scene, "Peg.2");
        COMPARE_POINT(last.get(keys::node::position), 16, 0, 2);
        QCOMPARE(last.get(keys::shape::materials), std::vector{named(scene, "Red").id});
        COMPARE_POINT(worldMatrix(scene, scene.childrenOf(last.id).at(0))[3], 16, 0, 4);
    }

    void aGridAndACircleAreWhereTheirNumbersSay() {
        const Texts grid{"layout=grid", "columns=2", "rows=3", "layers=2", "spacing=1,2,3", "lengths_in=metres"};
        const auto cells = copiesIn(arrayed(table(), {"Peg"}, grid), "Array");
        QCOMPARE(cells.size(), 11u);
        COMPARE_POINT(cells.back()[3], 11, 4, 3);
        const auto ring = copiesIn(arrayed(table(), {"Peg"}, {"layout=circle", "count=4", "radius=3"}), "Array");
        COMPARE_POINT(ring.at(0)[3], 16, 6, 0);
        COMPARE_POINT(ring.at(0)[0], 0, 2, 0);
        COMPARE_POINT(ring.at(2)[3], 4, 6, 0);
        const auto arc =
            copiesIn(arrayed(table(), {"Peg"}, {"layout=circle", "count=3", "angle=180", "turn=false"}), "Array");
        COMPARE_POINT(arc.at(1)[3], 10, 8, 0);
        COMPARE_POINT(arc.at(1)[0], 2, 0, 0);
    }

    void scatteringCoversTheSurfaceEvenlyAndRepeats() {
        const Texts options{"layout=scatter", "copies=2000", "steepest=45", "random_turn=180"};
        const Scene scene = arrayed(table(), {"Peg", "Slab"}, options);
        const auto copies = copiesIn(scene, "Scatter");
        QCOMPARE(copies.size(), 2000u);
        std::array<int, 4> strips{};
        for (const glm::dmat4& copy : copies) {
            COMPARE_NEAR(copy[3].z, 1.25, 1e-9); // it stands on the top of the mirrored slab
            QCOMPARE_LE(std::abs(copy[3].y), 10);
            ++strips.at(int((copy[3].x + 20) / 10));
        }
        for (const int count : strips)
            COMPARE_NEAR(count, 500, 80);
        QVERIFY(arrayed(table(), {"Peg", "Slab"}, options) == scene);

        const auto onBall = [](const char* seed) {
            return copiesIn(arrayed(table(), {"Peg"}, {"layout=scatter", "surface=Ball", seed}), "Scatter");
        };
        for (const glm::dmat4& copy : onBall("seed=1"))
            QCOMPARE_GT(dot(normalize(glm::dvec3(copy[2])), normalize(glm::dvec3(copy[3]) - glm::dvec3(0, 0, 100))),
                        0.99);
        QVERIFY(onBall("seed=1") != onBall("seed=2"));
    }

    void copiesShareTheirMesh() {
        Entity spring = generated("spring", {});
        spring.id = Id{3};
        const Scene scene = arrayed(applyEdits(Scene(), {Add{spring}}).scene, {"Spring"}, {});
        QCOMPARE(&*named(scene, "Spring.4").get(keys::shape::mesh), &*spring.get(keys::shape::mesh));
    }

    void theArrayExplainsWhatItNeeds() {
        const auto refusal = [](const Texts& selected, const Texts& options) {
            return errorOf([&] { arrayed(table(), selected, options); });
        };
        VERIFY_CONTAINS(refusal({}, {}), "select the objects to copy");
        VERIFY_CONTAINS(refusal({"Peg"}, {"layout=scatter"}), "select both the surface");
        VERIFY_CONTAINS(refusal({"Peg"}, {"layout=scatter", "surface=Sky"}), "no object called \"Sky\"");
        VERIFY_CONTAINS(refusal({"Peg"}, {"layout=scatter", "surface=Glow"}), "no faces");
        VERIFY_CONTAINS(refusal({"Peg"}, {"layout=grid", "columns=10000", "rows=10000"}), "which is the limit");
    }

    void bloomMovesLightAndMakesNone() {
        for (const glm::ivec2 at : {glm::ivec2(32, 20), glm::ivec2(0, 0)}) {
            for (const char* size : {"size=0.1", "size=4", "size=50"}) {
                const Picture before = spark(2, at, {0.5, 0.5, 0.5, 1}), after = bloomed(before, {size, "strength=1"});
                COMPARE_NEAR(distance(meanOf(after), meanOf(before)), 0, 1e-5);
                for (const glm::vec4 pixel : after.pixels)
                    QVERIFY(pixel.r >= 0.5 && pixel.a == 1);
            }
        }
        const Picture before = spark(1, {32, 20}, {0.5, 0.5, 0.5, 1});
        const glm::vec4 beside = pixelAt(bloomed(before, {}), 34, 20) - 0.5f;
        QCOMPARE_GT(beside.r, 0.2);
        COMPARE_NEAR(beside.g / beside.r, 0.5, 1e-4);
        QCOMPARE(bloomed(before, {"threshold=400"}).pixels, before.pixels);
        for (const glm::vec4 pixel : bloomed({37, 1, std::vector(37, glm::vec4(9, 9, 9, 1))}, {"size=30"}).pixels)
            COMPARE_NEAR(pixel.r, 9, 0.02);
    }

    void bloomLooksTheSameAtAnyResolution() {
        const auto profile = [](int zoom, int x) {
            const Picture picture = bloomed(spark(zoom, {32, 20}, {0, 0, 0, 1}), {"size=10"});
            return pixelAt(picture, x * zoom + zoom / 2, 20 * zoom + zoom / 2).r;
        };
        for (const int x : {34, 37, 42})
            COMPARE_NEAR(profile(3, x) / profile(15, x), 1, 0.05);
    }

    void bloomShowsOverATransparentBackground() {
        const Picture picture = bloomed(spark(2, {32, 20}, glm::vec4(0)), {});
        const glm::vec4 glow = pixelAt(picture, 70, 40);
        QCOMPARE_GT(glow.r, 0.01);
        COMPARE_NEAR(glow.a, std::min(glow.r, 1.0f), 1e-6);
        QCOMPARE(pixelAt(picture, 0, 0), glm::vec4(0));
    }
};

} // namespace raystage

QTEST_GUILESS_MAIN(raystage::OwnPluginsTest)
#include "own_plugins_test.moc"
