#include "scenegraph/arrange/copies.h"
#include "scenegraph/arrange/grouping.h"
#include "scenegraph/arrange/split.h"
#include "scenegraph/arrange/uncaptured.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/variants.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

using namespace raystage;
using namespace keys;

namespace {

Scene after(const Scene& scene, const Edits& edits) {
    return applyEdits(scene, edits).scene;
}

Scene kettle(const std::string& variants = {}) {
    return sceneFrom(R"("materials": [{"name": "Paint", "base_color": [1, 0, 0]}, {"name": "Steel"}, {"name": "Gold"}],
        "nodes": [{"type": "group", "name": "Kettle"},
                  {"type": "box", "name": "Body", "parent": "Kettle", "materials": ["Paint", "Steel"]},
                  {"type": "box", "name": "Lid", "parent": "Kettle"}, {"type": "box", "name": "Tag", "visible": false}],
        "variants": [)" +
                     variants + "]");
}

/// The visible shapes, each with its materials.
QString lookOf(const Scene& scene) {
    QStringList parts;
    for (const Entity* box : scene.all(Kind::Box)) {
        QStringList words{box->name().c_str()};
        for (const Id id : box->get(shape::materials))
            if (scene.find(id))
                words << scene.at(id).name().c_str();
        if (box->get(node::visible))
            parts << words.join(' ');
    }
    return parts.join(", ");
}

Scene showing(const Scene& scene, const char* variant) {
    return after(scene, showVariant(scene, named(scene, variant).id));
}

glm::dvec3 colorOfBody(const Scene& scene) {
    return scene.at(named(scene, "Body").get(shape::materials).front()).get(material::baseColor);
}

Scene saved(const Scene& scene) {
    const Scratch scratch;
    saveScene(scene, scratch / "a.raystage");
    return loadScene(scratch / "a.raystage").scene;
}

std::vector<Id> idsOf(const Scene& scene, const std::vector<const char*>& names) {
    std::vector<Id> ids(names.size());
    std::ranges::transform(names, ids.begin(), [&](const char* name) { return named(scene, name).id; });
    return ids;
}

constexpr auto byHand =
    R"({"name": "Spout", "objects": ["Body", "Body"], "materials": ["Steel", "Gold"], "show": ["Tag"]},
                           {"name": "Rich", "objects": ["Kettle", "Body"], "materials": ["Gold", "Paint"]},
                           {"name": "Open", "hide": ["Lid"]})";

} // namespace

class VariantsTest : public QObject {
    Q_OBJECT

private slots:
    void theyCanBeWrittenByHand() {
        const Scene scene = kettle(byHand);
        QCOMPARE(lookOf(showing(scene, "Spout")), "Body Steel Gold, Lid, Tag");
        QCOMPARE(lookOf(showing(scene, "Rich")), "Body Paint Gold, Lid Gold");
        QCOMPARE(lookOf(showing(scene, "Open")), "Body Paint Steel");
        VERIFY_CONTAINS(errorOf([] { kettle(R"({"name": "Odd", "hide": ["Gold"]})"); }),
                        R"("Odd": there is no node "Gold")");
    }

    void aLookDoesNotDependOnWhatWasShownBefore() {
        const Scene scene = kettle(byHand);
        for (const char* first : {"Spout", "Rich", "Open"})
            for (const char* second : {"Spout", "Rich", "Open"})
                QCOMPARE(lookOf(showing(saved(showing(scene, first)), second)), lookOf(showing(scene, second)));
    }

    void aCaptureTakesBackLaterChanges() {
        Scene scene = after(kettle(), addVariant(kettle(), kettle(), "Plain"));
        scene = with(scene, {"Lid.materials=Gold", "Tag.visible=true", "Body.visible=false", "Lid.name=Cap"});
        scene = saved(after(scene, addVariant(scene, scene, "Plain")));
        QCOMPARE(lookOf(showing(scene, "Plain")), "Body Paint Steel, Cap");
        QCOMPARE(lookOf(showing(showing(scene, "Plain"), "Plain 2")), "Cap Gold, Tag");
        QCOMPARE(distinctiveMaterials(scene), (std::vector<std::vector<Id>>{{}, {named(scene, "Gold").id}}));

        scene = after(scene, useInAllVariants(scene, {&named(scene, "Cap")}));
        QCOMPARE(lookOf(showing(scene, "Plain")), "Body Paint Steel, Cap Gold");
    }

    void theySurviveWhatIsDeleted() {
        const Scene scene = kettle(R"({"name": "V", "objects": ["Lid", "Body", "Body"], "show": ["Tag"],
                                       "materials": ["Paint", "Steel", "Gold"]})");
        const Change deletion = applyEdits(
            scene, {Remove{named(scene, "Lid").id}, Remove{named(scene, "Tag").id}, Remove{named(scene, "Steel").id}});
        QCOMPARE(lookOf(showing(deletion.scene, "V")), "Body Gold");
        QCOMPARE(lookOf(showing(saved(deletion.scene), "V")), "Body Gold");
        QCOMPARE(lookOf(showing(after(deletion.scene, deletion.inverse), "V")), "Body Steel Gold, Lid Paint, Tag");
    }

    void recolouringAMaterialLeavesEarlierVariants() {
        Scene scene = after(kettle(), addVariant(kettle(), kettle(), "Red"));
        for (const auto& [variant, change] :
             {std::pair("Blue", "Paint.base_color=0,0,1"), {"Green", "Paint (Blue).base_color=0,1,0"}}) {
            const Scene captured = rememberMaterials(scene, Scene());
            QVERIFY(changedMaterials(with(scene, {"Steel.name=Iron", "Gold.coat=1"}), captured).empty());
            scene = with(scene, {change});
            QCOMPARE(changedMaterials(scene, captured).size(), 1);
            scene = after(scene, addVariant(scene, captured, variant));
        }
        QCOMPARE(lookOf(scene), "Body Paint (Green) Steel, Lid");
        QCOMPARE(colorOfBody(showing(scene, "Red")), glm::dvec3(1, 0, 0));
        QCOMPARE(colorOfBody(showing(scene, "Blue")), glm::dvec3(0, 0, 1));
        QCOMPARE(colorOfBody(showing(scene, "Green")), glm::dvec3(0, 1, 0));

        // What only one variant uses needs no copy.
        const Scene tuned = with(scene, {"Paint (Green).coat=1", "Steel.coat=1"});
        scene = after(tuned, updateVariant(tuned, scene, named(scene, "Green").id));
        QCOMPARE(lookOf(scene), "Body Paint (Green) Steel (Green), Lid");
        QCOMPARE(named(scene, "Paint (Green)").get(material::coat), 1);
        QCOMPARE(named(scene, "Steel").get(material::coat), 0);
    }

    void theyFollowASplit() {
        Scene scene = sceneFrom(R"("materials": [{"name": "Paint"}, {"name": "Steel"}, {"name": "Gold"}])");
        const Id paint = named(scene, "Paint").id, steel = named(scene, "Steel").id, whole = scene.nextId();
        const Mesh mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}},
                         .triangles = {{0, 1, 2}, {3, 4, 5}},
                         .slotEnds = {1, 2}});
        scene = after(scene, {Add{Entity(Kind::Mesh, whole).set(name, "Pot").set(shape::mesh, mesh)}});
        for (const auto& [variant, change] :
             {std::pair("Rich", "Pot.materials=Steel,Gold"), {"Gone", "Pot.visible=false"}}) {
            scene = with(scene, {change});
            scene = after(scene, addVariant(scene, scene, variant));
        }
        scene = with(scene, {"Pot.materials=Paint,Steel", "Pot.visible=true", "render.turntable_objects=Pot"});
        scene = after(scene, addVariant(scene, scene, "Plain"));
        for (const SplitBy by : {SplitBy::Material, SplitBy::LooseParts}) {
            const Arrangement parts = splitMeshes(scene, {whole}, by);
            const Scene split = after(scene, parts.edits), rich = showing(split, "Rich");
            const Id group = split.at(parts.results.at(0)).parent;
            QCOMPARE(rich.at(parts.results.at(0)).get(shape::materials), std::vector{steel});
            QCOMPARE(rich.at(parts.results.at(1)).get(shape::materials), idsOf(scene, {"Gold"}));
            QCOMPARE(showing(rich, "Plain").at(parts.results.at(0)).get(shape::materials), std::vector{paint});
            QVERIFY(!showing(split, "Gone").at(group).get(node::visible));
            QVERIFY(showing(showing(split, "Gone"), "Rich").at(group).get(node::visible));
            QCOMPARE(split.render().get(queue::turntableObjects), std::vector{group});
        }
    }

    void theyFollowAnUngrouping() {
        const Scene scene = with(kettle(R"({"name": "Gone", "hide": ["Kettle"]},
                                           {"name": "Open", "show": ["Kettle"], "hide": ["Lid"]},
                                           {"name": "Rich", "objects": ["Kettle"], "materials": ["Gold"]})"),
                                 {"render.turntable_objects=Kettle"});
        const Scene loose = after(scene, ungroupNodes(scene, idsOf(scene, {"Kettle"})).edits);
        QCOMPARE(lookOf(showing(loose, "Gone")), "");
        QCOMPARE(lookOf(showing(showing(loose, "Gone"), "Open")), "Body Paint Steel");
        QCOMPARE(lookOf(showing(loose, "Rich")), "Body Gold Gold, Lid Gold");
        QCOMPARE(loose.render().get(queue::turntableObjects), idsOf(loose, {"Body", "Lid"}));
    }

    void aDuplicateFollowsItsOriginal() {
        const Scene scene = kettle(byHand);
        const auto doubled = [&](Materials materials) {
            return after(scene, duplicateNodes(scene, idsOf(scene, {"Kettle"}), materials).edits);
        };
        QCOMPARE(lookOf(showing(doubled(Materials::Shared), "Open")), "Body Paint Steel, Body 2 Paint Steel");
        QCOMPARE(lookOf(showing(doubled(Materials::Shared), "Rich")),
                 "Body Paint Gold, Lid Gold, Body 2 Paint Gold, Lid 2 Gold");
        QCOMPARE(lookOf(showing(doubled(Materials::Copied), "Rich")),
                 "Body Paint Gold, Lid Gold, Body 2 Paint 2 Gold 2, Lid 2 Gold 2");
    }

    void onlyWhatChangedIsCapturedInAll() {
        Scene scene = after(kettle(), addVariant(kettle(), kettle(), "Painted"));
        scene = with(scene, {"Body.materials=Steel,Steel"});
        scene = after(scene, addVariant(scene, scene, "Bare"));
        QVERIFY(uncapturedNodes(scene).empty());
        scene = with(scene, {"Body.materials=Steel,Gold", "Lid.visible=false"});
        for (const Scene& changed : {scene, after(scene, {Set{Id::Render, &variant::current}})}) {
            QCOMPARE(uncapturedNodes(changed), idsOf(changed, {"Body", "Lid"}));
            const Scene captured = after(changed, captureInAllVariants(changed));
            QVERIFY(uncapturedNodes(captured).empty());
            QCOMPARE(lookOf(showing(captured, "Painted")), "Body Paint Gold");
        }
    }

    void anInsertedScenesVariantsJoinTheirNamesakes() {
        const Scene first = kettle(R"({"name": "Open", "hide": ["Lid"]})");
        const Scene scene = after(first, insertScene(first, kettle(byHand), "Second"));
        QCOMPARE(scene.all(Kind::Variant).size(), 3);
        QCOMPARE(lookOf(showing(scene, "Open")), "Body Paint Steel, Body Paint Steel");
        QCOMPARE(lookOf(showing(scene, "Spout")), "Body Paint Steel, Lid, Body Steel Gold, Lid, Tag");
    }
};

QTEST_GUILESS_MAIN(VariantsTest)
#include "variants_test.moc"
