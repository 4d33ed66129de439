#include "scenegraph/model/id_map.h"
#include "scenegraph/model/invalidation.h"
#include "scenegraph/model/names.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/primitives.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/staging/framing.h"
#include "scenegraph/staging/stage.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <numbers>
#include <random>
#include <thread>

using namespace raystage;

namespace {

Scene table() {
    return sceneFrom(R"("materials": [{"name": "Oak"}], "nodes": [
        {"type": "group", "name": "Table", "position": [1, 2, 3], "rotation": [0, 0, 90], "scale": [2, 1, -3]},
        {"type": "box", "name": "Top", "parent": "Table", "position": [1, 0, 0], "rotation": [20, 30, 40],
         "materials": ["Oak"]},
        {"type": "sphere", "name": "Vase", "parent": "Top", "materials": ["Oak"]},
        {"type": "point_light", "name": "Lamp"}, {"type": "camera", "name": "Eye"}])");
}

double differenceOf(const glm::dmat4& a, const glm::dmat4& b) {
    return distance(a[0], b[0]) + distance(a[1], b[1]) + distance(a[2], b[2]) + distance(a[3], b[3]);
}

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void idMapAgreesWithAnOrderedMap() {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must be repeatable
        IdMap<int> map;
        std::map<Id, int> expected;
        for (int round = 0; round < 200; ++round) {
            const IdMap<int> before = map;
            std::map<Id, int> replayed = expected;
            for (int step = 0; step < 10; ++step) {
                const Id id{unsigned(random() % 300)};
                const bool adds = random() % 3 != 0;
                const int value = int(id) * 1000 + round;
                adds ? void(map.toChange(id, round + 1) = value) : map.erase(id, round + 1);
                adds ? void(expected[id] = value) : void(expected.erase(id));
            }
            IdMap<int>::compare(before, map, [&](const int* old, const int* now) {
                now ? void(replayed[Id(*now / 1000)] = *now) : void(replayed.erase(Id(*old / 1000)));
            });
            std::vector<std::pair<Id, int>> listed;
            map.forEach([&](Id id, int value) { listed.emplace_back(id, value); });
            QVERIFY(listed == decltype(listed)(expected.begin(), expected.end()));
            QVERIFY(replayed == expected);
        }
    }

    void everyEditIsUndoneByItsInverse() {
        const Scene scene = table();
        const Id top = named(scene, "Top").id, lamp = named(scene, "Lamp").id;
        const Edits all{Add{Entity(Kind::Cone, scene.nextId(), top)},
                        setTo(lamp, keys::light::power, 5),
                        Set{top, &keys::node::position},
                        Reparent{lamp, top},
                        Annotate{top, R"({"tag":1})"},
                        Remove{named(scene, "Oak").id},
                        Remove{named(scene, "Table").id}};
        for (auto end = all.begin() + 1; end <= all.end(); ++end) {
            const Change change = applyEdits(scene, {all.begin(), end});
            QVERIFY(change.scene != scene);
            const Change undone = applyEdits(change.scene, change.inverse);
            QVERIFY(undone.scene == scene);
            QVERIFY(applyEdits(undone.scene, undone.inverse).scene == change.scene);
        }
    }

    void wrongEditsAreRefused() {
        const Scene scene = table();
        const auto refusal = [&](const Edit& edit) { return errorOf([&] { applyEdits(scene, {edit}); }); };
        const Id group = named(scene, "Table").id, oak = named(scene, "Oak").id;
        VERIFY_CONTAINS(refusal(Reparent{group, named(scene, "Vase").id}), "inside itself");
        VERIFY_CONTAINS(refusal(Reparent{group, oak}), "under a material");
        VERIFY_CONTAINS(refusal(setTo(oak, keys::material::roughness, 2)), "from 0 to 1");
        VERIFY_CONTAINS(refusal(setTo(group, keys::node::position, {std::nan(""), 0, 0})), "position must be");
        VERIFY_CONTAINS(refusal(setTo(group, keys::light::power, 1)), "no property power");
        VERIFY_CONTAINS(refusal(setTo(Id::Render, keys::render::camera, oak)), "is a material");
        VERIFY_CONTAINS(refusal(Add{Entity(Kind::Box, group)}), "not free");
        VERIFY_CONTAINS(refusal(Remove{Id::World}), "cannot be removed");
    }

    void anEditSharesWhatItLeaves() {
        const Scene before = table(), after = with(before, {"Vase.radius=2"});
        QCOMPARE(named(before, "Vase").get(keys::shape::radius), 0.5);
        QCOMPARE(&named(before, "Top"), &named(after, "Top"));
        QCOMPARE(after.differencesFrom(before).size(), 1u);
    }

    void everyDefaultIsValidAndExplained() {
        for (const KindInfo& info : allKinds()) {
            for (const Property* property : info.properties) {
                QCOMPARE(errorOf([&] { checkValue(*property, property->defaultValue); }), QString());
                QVERIFY2(property->help.ends_with('.'), property->key.c_str());
                QCOMPARE(info.find(property->key), property);
            }
        }
    }

    void transformsCompose() {
        const Scene scene = table();
        QCOMPARE_LT(distance(worldMatrix(scene, named(scene, "Top").id)[3], glm::dvec4(1, 4, 3, 1)), 1e-12);
    }

    void reparentingKeepsThePlaceInTheWorld() {
        const Scene scene = table();
        const Id vase = named(scene, "Vase").id, lamp = named(scene, "Lamp").id;
        for (const auto& [node, parent] : {std::pair(vase, Id::None), std::pair(lamp, vase)}) {
            const Scene moved = applyEdits(scene, reparentInPlace(scene, {node}, parent)).scene;
            QCOMPARE(moved.at(node).parent, parent);
            QCOMPARE_LT(differenceOf(worldMatrix(moved, node), worldMatrix(scene, node)), 1e-9);
        }
    }

    void hidingANodeHidesWhatIsUnderIt() {
        QCOMPARE(visibleNodes(table(), Family::Shape).size(), 2u);
        QCOMPARE(visibleNodes(with(table(), {"Top.visible=false"}), Family::Shape).size(), 0u);
    }

    void anInsertedSceneKeepsItsOwnMaterials() {
        const Scene scene = table(), both = applyEdits(scene, insertScene(scene, scene, "Table")).scene;
        const std::vector<PlacedNode> copies = visibleNodes(both, Family::Shape, named(both, "Table 2").id);
        QCOMPARE(copies.size(), 2u);
        const Id material = copies[0].node->get(keys::shape::materials).at(0);
        QCOMPARE(copies[1].node->get(keys::shape::materials).at(0), material);
        QCOMPARE(both.at(material).name(), "Oak");
        QVERIFY(!scene.find(material));
    }

    void changesInvalidateNoMoreThanTheyMust() {
        const auto stagesOf = [](const std::string& change) {
            const Scene scene = table();
            return invalidatedBetween(scene, with(scene, {change}));
        };
        QVERIFY(stagesOf("Top.name=Lid").empty());
        QVERIFY(stagesOf("render.exposure=1") == std::set{Stage::Display});
        QVERIFY(stagesOf("Eye.position=1,1,1") == std::set{Stage::Sampling});
        QVERIFY(stagesOf("Lamp.position=1,1,1") == std::set{Stage::Lights});
        QVERIFY(stagesOf("Oak.roughness=0") == std::set{Stage::Materials});
        QVERIFY(stagesOf("Table.position=0,0,0") == std::set{Stage::Objects});
    }

    void primitivesEncloseTheirVolumes() {
        constexpr double pi = std::numbers::pi;
        for (const auto& [kind, expected] :
             {std::pair(Kind::Box, 1.0), std::pair(Kind::Sphere, pi / 6), std::pair(Kind::Cylinder, pi / 4),
              std::pair(Kind::Cone, pi / 12), std::pair(Kind::Torus, pi * pi * 0.15 * 0.15)}) {
            const Mesh mesh = meshOf(Entity(kind));
            double volume = 0; // positive only if the faces point outwards
            for (const glm::uvec3 t : mesh->triangles)
                volume += dot(mesh->positions[t.x], cross(mesh->positions[t.y], mesh->positions[t.z])) / 6;
            COMPARE_NEAR(volume / expected, 1, 0.005);
        }
    }

    void anyMeshCanBeSmoothedFlattenedOrFlipped() {
        using namespace keys::shape;
        // Its eight sides meet at 45 degrees, and its ends at 90. Sides share vertices, except along the seam.
        Entity node(Kind::Mesh);
        node.set(mesh, meshOf(Entity(Kind::Cylinder).set(segments, 8))).set(shading, Shading::Smooth);
        const auto leastAgreement = [&] {
            const Mesh shaded = meshOf(node);
            float least = 1;
            for (const glm::uvec3 t : shaded->triangles) {
                const auto& p = shaded->positions;
                for (const unsigned vertex : {t.x, t.y, t.z})
                    least = std::min(least,
                                     dot(normalize(cross(p[t.y] - p[t.x], p[t.z] - p[t.x])), shaded->normals[vertex]));
            }
            return least;
        };
        COMPARE_NEAR(leastAgreement(), 1, 1e-6);
        QCOMPARE(meshOf(node)->positions.size(), node.get(mesh)->positions.size() + 14);
        QCOMPARE(&*meshOf(node), &*meshOf(node));
        node.set(smoothAngle, 50);
        COMPARE_NEAR(leastAgreement(), std::cos(std::numbers::pi / 8), 1e-6);
        QCOMPARE(meshOf(node)->positions.size(), node.get(mesh)->positions.size());
        node.set(smoothAngle, 100);
        QCOMPARE_LT(leastAgreement(), 0.7);

        node.set(shading, Shading::Original).set(flip, true);
        QVERIFY(meshOf(node)->normals[0] == -node.get(mesh)->normals[0]);
        COMPARE_NEAR(leastAgreement(), std::cos(std::numbers::pi / 8), 1e-6);
        QVERIFY(meshOf(node.set(shading, Shading::Flat))->normals.empty());
    }

    void labelsKeepTheirCapitals() {
        QCOMPARE(labelOf("wrap_u"), "Wrap U");
        QCOMPARE(labelOf("coat_ior_map"), "Coat IOR map");
    }

    void stagingGroundsAndFramesAModel() {
        for (const char* size : {"0.001,0.002,0.004", "3000,10,10", "1,1,0"}) {
            const Scene bare = with(sceneFrom(R"("nodes": [{"type": "box", "name": "Box", "position": [5, 6, 7]}])"),
                                    {std::string("Box.size=") + size});
            const Scene scene = applyEdits(bare, completeForRender(bare)).scene;
            const Entity& box = named(scene, "Box");
            QVERIFY(scene.world().get(keys::world::ground));
            COMPARE_NEAR(scene.world().get(keys::world::groundHeight), 7 - box.get(keys::shape::boxSize).z / 2, 1e-6);

            const Entity& camera = *activeCamera(scene);
            const View view = viewThrough(camera, worldMatrix(scene, camera.id), 16.0 / 9);
            double furthest = 0;
            const Mesh mesh = meshOf(box);
            for (const glm::vec3 corner : mesh->positions) {
                const glm::dvec4 seen = inverse(view.toWorld) * localMatrix(box) * glm::dvec4(corner, 1);
                QCOMPARE_LT(seen.z, 0);
                const glm::dvec2 onScreen = abs(glm::dvec2(seen) / seen.z / view.halfSize);
                furthest = std::max({furthest, onScreen.x, onScreen.y});
            }
            COMPARE_NEAR(furthest, 0.8, 0.1);
        }
    }

    void aThreadCanHaveScenesFreedElsewhere() {
        static std::vector<std::function<void()>> chores;
        std::optional<Scene> scene = table();
        std::jthread([&] {
            Scene::delegateFreeingOnThisThread([](std::function<void()> chore) { chores.push_back(std::move(chore)); });
            scene.reset();
        }).join();
        QCOMPARE(chores.size(), 1);
        chores.front()();
    }

    void aSceneWithACameraGetsLightOnlyIfItHasNone() {
        QVERIFY(completeForRender(table()).empty());
        const Scene dark = with(table(), {"Lamp.visible=false"});
        const Scene lit = applyEdits(dark, completeForRender(dark)).scene;
        QCOMPARE(lit.world().get(keys::world::environment), EnvironmentKind::Studio);
        QVERIFY(!lit.world().get(keys::world::ground));
        QVERIFY(completeForRender(with(dark, {"Oak.emission=1,1,1"})).empty());
        QVERIFY(completeForRender(with(dark, {"world.environment=none"})).empty());
    }

    void copiesAreCountedButACodeStaysInTheName() {
        NameGiver names(sceneFrom(R"("materials": [{"name": "Cup 2"}, {"name": "RAL 9010"}])"));
        QCOMPARE(names.give("Cup 2"), "Cup 3");
        QCOMPARE(names.give("RAL 9010"), "RAL 9010 2");
        for (int copy = 4; copy <= 150; ++copy)
            names.give("Cup 2");
        QCOMPARE(names.give("Cup 150"), "Cup 151");
    }
};

QTEST_GUILESS_MAIN(ModelTest)
#include "model_test.moc"
