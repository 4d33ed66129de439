#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/primitives.h"
#include "scenegraph/model/reimport.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/model/variants.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <fmt/ranges.h>

using namespace raystage;
using namespace keys;

namespace {

Mesh block(glm::dvec3 size) {
    return meshOf(Entity(Kind::Box).set(shape::boxSize, size));
}

Scene withMesh(const Scene& scene, const char* node, const Mesh& mesh) {
    return edited(scene, {setTo(named(scene, node).id, shape::mesh, mesh)});
}

Scene chair() {
    Scene scene = sceneFrom(R"("materials": [{"name": "Oak", "roughness": 0.7}, {"name": "Wool"}], "nodes": [
        {"type": "group", "name": "Frame"},
        {"type": "mesh", "name": "Left", "parent": "Frame", "position": [-1, 0, 0], "materials": ["Oak"]},
        {"type": "mesh", "name": "Right", "parent": "Frame", "position": [1, 0, 0], "materials": ["Oak"]},
        {"type": "mesh", "name": "Seat", "position": [0, 0, 1], "materials": ["Oak", "Wool"]}])");
    scene = withMesh(withMesh(scene, "Left", block({0.1, 0.1, 1})), "Right", block({0.1, 0.1, 1}));
    return withMesh(scene, "Seat", block({2, 1, 0.1}));
}

/// A scene that the chair was imported into. It is saved and opened before each re-import, as on another day.
struct Staged {
    Scratch scratch;
    Scene scene = edited(Scene(), insertModel(Scene(), chair(), "chair", {scratch / "chair.fbx"}));
    QString unmatched;

    const Entity& operator[](std::string_view name) const { return named(scene, name); }
    bool has(std::string_view name) const { return std::ranges::count(scene.all(), name, &Entity::name) != 0; }

    void reimport(const Scene& model) {
        saveScene(scene, scratch / "a.raystage");
        scene = loadScene(scratch / "a.raystage").scene;
        const Reimport result = reimportModel(scene, (*this)["chair"].id, model, {scratch / "chair.fbx"});
        scene = edited(scene, result.edits);
        unmatched = fmt::to_string(fmt::join(result.unmatched, "\n")).c_str();
    }
};

} // namespace

class ReimportTest : public QObject {
    Q_OBJECT

private slots:
    void theSameModelChangesNothing() {
        Staged staged;
        const Scene before = staged.scene = with(staged.scene, {"Oak.roughness=0.1", "Left.materials=Wool"});
        staged.reimport(chair());
        QVERIFY(staged.scene == before);
        QCOMPARE(staged.unmatched, "");
    }

    void bothSidesKeepTheirChangesAndTheUserWins() {
        Staged staged;
        staged.scene = with(staged.scene, {"Oak.roughness=0.1", "Left.visible=false", "Right.position=5,0,0",
                                           "Seat.shading=flat", "Seat.name=Cushion"});
        staged.reimport(withMesh(
            with(chair(), {"Oak.roughness=0.9", "Oak.metallic=1", "Left.position=-2,0,0", "Right.position=2,0,0"}),
            "Seat", block({3, 1, 0.1})));
        QCOMPARE(staged["Oak"].get(material::roughness), 0.1);
        QCOMPARE(staged["Oak"].get(material::metallic), 1);
        QVERIFY(!staged["Left"].get(node::visible));
        QCOMPARE(staged["Left"].get(node::position).x, -2);
        QCOMPARE(staged["Right"].get(node::position).x, 5);
        QVERIFY(staged["Cushion"].get(shape::mesh) == block({3, 1, 0.1}));
        QCOMPARE(staged["Cushion"].get(shape::shading), Shading::Flat);
        QCOMPARE(staged.unmatched, "");

        staged.reimport(chair());
        QCOMPARE(staged["Oak"].get(material::roughness), 0.1);
        QCOMPARE(staged["Oak"].get(material::metallic), 0);
    }

    void variantsFollowTheSlotsAndKeepTheirMaterials() {
        Staged staged;
        const Id red = staged.scene.nextId();
        staged.scene = edited(staged.scene, {Add{Entity(Kind::Material, red).set(name, "Red")}});
        staged.scene = with(staged.scene, {"Seat.materials=Oak,Red", "Left.materials=Wool"});
        staged.scene = edited(staged.scene, addVariant(staged.scene, staged.scene, "Bold"));
        staged.scene = with(staged.scene, {"Seat.materials=Oak,Wool", "Left.materials=Oak"});

        staged.reimport(with(chair(), {"Seat.materials=Wool,Oak"}));
        const Scene bold = edited(staged.scene, applyVariant(staged.scene, staged["Bold"].id));
        QCOMPARE(named(bold, "Seat").get(shape::materials), (std::vector{red, staged["Oak"].id}));

        const Scene plain = with(chair(), {"Seat.materials=Oak"});
        staged.reimport(edited(plain, {Remove{named(plain, "Wool").id}}));
        QVERIFY2(staged.has("Wool"), "the variant still uses it");
    }

    void renamedPartsAreRecognised() {
        Staged staged;
        staged.scene =
            with(staged.scene, {"Right.visible=false", "Seat.scale=2,2,2", "Oak.coat=1", "Frame.scale=3,3,3"});
        const std::size_t count = staged.scene.all().size();
        staged.reimport(withMesh(with(chair(), {"Left.name=B", "Right.name=A", "Frame.name=Legs", "Seat.name=Top",
                                                "Oak.roughness=0.2", "Oak.name=Ash"}),
                                 "Top", block({2.1, 1, 0.2})));
        QCOMPARE(staged.unmatched, "");
        QCOMPARE(staged.scene.all().size(), count);
        QVERIFY(!staged["A"].get(node::visible) && staged["B"].get(node::visible));
        QCOMPARE(staged["Top"].get(node::scale).x, 2);
        QCOMPARE(staged["Legs"].get(node::scale).x, 3);
        QCOMPARE(staged["Ash"].get(material::coat), 1);
    }

    void thousandsOfRenamedAndReshapedPartsAreRecognised() {
        const auto tiles = [](const std::string& prefix, double size) {
            Edits edits;
            for (unsigned tile = 0; tile < 4900; ++tile)
                edits.emplace_back(Add{Entity(Kind::Mesh, Id{3 + tile})
                                           .set(name, prefix + std::to_string(tile))
                                           .set(node::position, {tile % 70, int(tile / 70), 0})
                                           .set(shape::mesh, block(glm::dvec3(size)))});
            return edited(Scene(), edits);
        };
        const Scene before = edited(Scene(), insertModel(Scene(), tiles("a", 0.8), "floor", {"floor.fbx"}));
        const Reimport result = reimportModel(before, named(before, "floor").id, tiles("b", 0.9), {"floor.fbx"});
        QVERIFY(result.unmatched.empty());
        QCOMPARE(edited(before, result.edits).at(named(before, "a4321").id).name(), "b4321");
    }

    void partsThatComeAndGoAreListed() {
        Staged staged;
        const Id lamp = staged.scene.nextId();
        staged.scene = edited(staged.scene, {Add{Entity(Kind::PointLight, lamp, staged["Seat"].id)}});
        staged.reimport(withMesh(with(chair(), {"Seat.position=0,9,0", "Seat.materials=Oak", "Seat.name=Stool"}),
                                 "Stool", block({1, 1, 1})));
        VERIFY_CONTAINS(staged.unmatched, R"("Stool" is new)");
        VERIFY_CONTAINS(staged.unmatched, R"("Seat" is no longer)");
        QVERIFY(!staged.has("Seat"));
        QCOMPARE(staged["Stool"].get(shape::materials), std::vector{staged["Oak"].id});
        QCOMPARE(worldMatrix(staged.scene, lamp)[3].z, 1);
    }

    void whatTheUserDeletedOrMovedStaysSo() {
        Staged staged;
        staged.scene = edited(staged.scene, {Remove{staged["Right"].id}, Reparent{staged["Left"].id, Id::None}});
        const Scene model = withMesh(with(chair(), {"Left.position=7,7,7"}), "Left", block({1, 1, 1}));
        for (int time = 0; time < 2; ++time) {
            staged.reimport(model);
            QVERIFY(!staged.has("Right"));
            QCOMPARE(staged["Left"].parent, Id::None);
            QCOMPARE(staged["Left"].get(node::position).x, -1);
            QVERIFY(staged["Left"].get(shape::mesh) == block({1, 1, 1}));
            // It may get the ID that the deleted part had.
            staged.scene = edited(staged.scene, {Add{Entity(Kind::Mesh, staged.scene.nextId())}});
        }
    }

    void theModelsHierarchyIsFollowed() {
        Staged staged;
        const Scene model = chair();
        staged.reimport(edited(model, {Reparent{named(model, "Frame").id, named(model, "Seat").id}}));
        QCOMPARE(staged["Frame"].parent, staged["Seat"].id);
        QCOMPARE(staged.unmatched, "");
    }

    void aChosenMaterialFollowsItsSlot() {
        Staged staged;
        staged.scene = edited(staged.scene, {Add{Entity(Kind::Material, staged.scene.nextId()).set(name, "Gold")}});
        staged.scene = with(staged.scene, {"Seat.materials=Oak,Gold"});
        staged.reimport(with(chair(), {"Seat.materials=Wool,Oak"}));
        QCOMPARE(staged["Seat"].get(shape::materials), (std::vector{staged["Gold"].id, staged["Oak"].id}));
    }

    void aSceneInsideAnotherStillFollowsItsModel() {
        Staged staged;
        staged.scene = edited(chair(), insertScene(chair(), with(staged.scene, {"Seat.name=Mine"}), "room"));
        staged.reimport(withMesh(chair(), "Seat", block({1, 1, 1})));
        QVERIFY(staged["Mine"].get(shape::mesh) == block({1, 1, 1}));
        QVERIFY(staged["Seat"].get(shape::mesh) == block({2, 1, 0.1}));
    }

    void aMissingMeshKeepsItsSizeAndComesBack() {
        Staged staged;
        const std::filesystem::path file = staged.scratch / "b.raystage";
        saveScene(staged.scene, file);
        std::filesystem::remove_all(assetFolderOf(file));
        staged.scene = loadScene(file).scene;
        const Mesh standIn = staged["Seat"].get(shape::mesh);
        COMPARE_NEAR(std::ranges::max(standIn->positions, {}, [](glm::vec3 p) { return p.x; }).x, 1, 0.03);
        staged.reimport(chair());
        QVERIFY(staged["Seat"].get(shape::mesh) == block({2, 1, 0.1}));
    }
};

QTEST_GUILESS_MAIN(ReimportTest)
#include "reimport_test.moc"
