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
