#include "plugins/bridge/link_merge.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/transform.h"
#include "tests/bridge/client.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace raystage;
using namespace raystage::bridge;
using namespace raystage::keys;

namespace {

const std::string boat = R"(
    {"add": {"id": "canvas", "type": "material", "name": "Canvas", "roughness": 0.25}},
    {"add": {"id": "wood", "type": "material", "name": "Wood"}},
    {"add": {"id": "boat", "type": "group", "name": "Boat", "position": [0, 0, 1]}},
    {"add": {"id": "sail", "type": "mesh", "name": "Sail", "parent": "boat", "mesh": "quad",
             "materials": ["canvas", "canvas"]}},
    {"add": {"id": "eye", "type": "camera", "name": "Eye"}},
    {"set": {"id": 1, "samples": 5, "camera": "eye"}})";

/// A user's scene, and a client that is linked to it.
class Link {
public:
    Link() { reconnect(boat); }

    /// Each returns how many edits it took.
    std::size_t reconnect(const std::string& edits) {
        merger_ = std::make_unique<LinkMerger>(Client{"Modeller", "Modeller"});
        sent_ = helloFrame() + quadFrame();
        return send(edits, R"("full": true,)");
    }
    std::size_t send(const std::string& edits, std::string_view fields = {}) {
        Recorder client;
        client.play(sent_ += editsFrame(edits, fields));
        QVERIFY2(client.replies.back()["type"] == "done", client.replies.back().frame->header.c_str());
        const Edits merged = merger_->merge(scene, client.batches.back()).edits;
        edit(merged);
        return merged.size();
    }

    void edit(const Edits& edits) { scene = (last = applyEdits(scene, edits)).scene; }
    Id add(Kind kind, const std::string& called, Id parent = Id::None) {
        edit({Add{Entity(kind, scene.nextId(), parent).set(name, called)}});
        return named(called).id;
    }
    void saveAndReopen() {
        saveScene(scene, scratch_ / "boat.raystage");
        const LoadedScene loaded = loadScene(scratch_ / "boat.raystage");
        QVERIFY(loaded.warnings.empty());
        scene = loaded.scene;
    }

    const Entity* find(const std::string& called) const {
        for (const Entity* entity : scene.all())
            if (entity->name() == called)
                return entity;
        return nullptr;
    }
    const Entity& named(const std::string& called) const {
        QVERIFY2(find(called), called.c_str());
        return *find(called);
    }
    std::vector<Id> materialsOfSail() const { return named("Sail").get(shape::materials); }

    Scene scene;
    Change last{Scene()};

private:
    Scratch scratch_;
    std::unique_ptr<LinkMerger> merger_;
    std::string sent_;
};

} // namespace

class LinkMergeTest : public QObject {
    Q_OBJECT
private slots:
    void onlyWhatChangedIsApplied() {
        Link link;
        QCOMPARE(link.named("Boat").parent, link.named("Modeller").id);
        QCOMPARE(link.scene.render().get(render::camera), link.named("Eye").id);
        QCOMPARE(link.send(boat), 0);
        QCOMPARE(link.reconnect(boat), 0);
        const Scene before = link.scene;
        link.send(R"({"set": {"id": "boat", "position": [3, 0, 1]}})");
        QCOMPARE(link.scene.differencesFrom(before).size(), 1);
        QVERIFY(worldMatrix(link.scene, link.named("Sail").id)[3] == glm::dvec4(3, 0, 1, 1));
    }

    void theUsersChangesStayUntilTheClientChangesTheSameProperty() {
        Link link;
        const Id gold = link.add(Kind::Material, "Gold"), camera = link.add(Kind::Camera, "Mine"),
                 canvas = link.named("Canvas").id;
        link.edit({setTo(canvas, material::roughness, 0.9), setTo(Id::Render, render::samples, 77),
                   setTo(Id::Render, render::camera, camera),
                   setTo(link.named("Sail").id, shape::materials, {gold, canvas})});
        link.saveAndReopen();
        QCOMPARE(link.reconnect(boat), 0);

        link.send(R"({"set": {"id": "canvas", "metallic": 1}}, {"set": {"id": 1, "depth": 3}},
                     {"set": {"id": "sail", "materials": ["canvas", "wood"]}})");
        QCOMPARE(link.named("Canvas").get(material::roughness), 0.9);
        QCOMPARE(link.named("Canvas").get(material::metallic), 1);
        QCOMPARE(link.scene.render().get(render::samples), 77);
        QCOMPARE(link.scene.render().get(render::depth), 3);
        QCOMPARE(link.scene.render().get(render::camera), camera);
        QVERIFY(link.materialsOfSail() == std::vector({gold, link.named("Wood").id}));

        link.send(R"({"set": {"id": "canvas", "roughness": null}}, {"set": {"id": 1, "samples": 6}},
                     {"set": {"id": "sail", "materials": ["wood"]}})");
        QVERIFY(!link.named("Canvas").given(material::roughness));
        QCOMPARE(link.scene.render().get(render::samples), 6);
        QVERIFY(link.materialsOfSail() == std::vector({link.named("Wood").id, Id::None}));
    }

    void whatTheUserAddedOutlivesWhatItWasUnder() {
        Link link;
        const Id lamp = link.add(Kind::PointLight, "Lamp", link.named("Sail").id), box = link.add(Kind::Box, "Box");
        Entity copy = link.named("Sail");
        copy.id = link.scene.nextId();
        link.edit({Add{copy.set(name, "Copy").set(shape::materials, {})},
                   setTo(box, shape::materials, {link.named("Wood").id})});
        link.reconnect("");
        QVERIFY(!link.find("Boat") && !link.find("Sail") && !link.find("Eye") && !link.find("Canvas"));
        QVERIFY(link.find("Copy") && link.find("Wood"));
        QVERIFY(worldMatrix(link.scene, lamp)[3] == glm::dvec4(0, 0, 1, 1));
    }

    void theUsersWorkIsHiddenWhileTheClientHasRemovedIt() {
        Link link;
        const Id gold = link.add(Kind::Material, "Gold"), sail = link.named("Sail").id,
                 canvas = link.named("Canvas").id;
        link.edit({setTo(sail, shape::materials, {gold, canvas}), setTo(link.named("Wood").id, material::metallic, 1)});
        link.send(R"({"remove": {"id": "boat"}}, {"remove": {"id": "canvas"}}, {"remove": {"id": "wood"}})");
        QVERIFY(!link.named("Sail").get(node::visible) && !link.named("Boat").get(node::visible));
        link.saveAndReopen();
        link.reconnect("");
        QVERIFY(!link.find("Eye"));
        QCOMPARE(link.reconnect(""), 0);

        link.reconnect(boat);
        QCOMPARE(link.named("Sail").id, sail);
        QCOMPARE(link.named("Sail").parent, link.named("Boat").id);
        QVERIFY(link.named("Sail").get(node::visible) && link.named("Boat").get(node::visible));
        QVERIFY(link.materialsOfSail() == std::vector({gold, canvas}));
        QCOMPARE(link.named("Wood").get(material::metallic), 1);
    }

    void whatTheUserHidOrChoseOutlastsARemoval() {
        Link link;
        const std::string spare = boat + R"(, {"add": {"id": "spare", "type": "camera", "name": "Spare"}})";
        link.reconnect(spare);
        link.edit({setTo(link.named("Sail").id, node::visible, false),
                   setTo(Id::Render, render::camera, link.named("Spare").id)});
        link.send(R"({"remove": {"id": "sail"}}, {"remove": {"id": "spare"}})");
        link.send(spare);
        QVERIFY(!link.named("Sail").get(node::visible));
        QCOMPARE(link.scene.render().get(render::camera), link.named("Spare").id);
    }

    void aMaterialThatTheClientRemovesLeavesItsSlots() {
        Link link;
        link.send(R"({"remove": {"id": "canvas"}})");
        QVERIFY(!link.find("Canvas"));
        QVERIFY(link.materialsOfSail() == std::vector(2, Id::None));
    }

    void aResyncBringsBackWhatWasUndoneOrDeleted() {
        Link link;
        const std::string move = R"({"set": {"id": "eye", "position": [3, 0, 0]}})";
        link.send(move);
        link.edit(Edits(link.last.inverse));
        link.edit({Remove{link.named("Boat").id}});
        link.send(R"({"set": {"id": "sail", "flip": true}})");
        QCOMPARE(link.named("Sail").parent, link.named("Boat").id);

        link.edit({Remove{link.named("Canvas").id}});
        link.reconnect(boat + "," + move);
        QVERIFY(link.named("Eye").get(node::position) == glm::dvec3(3, 0, 0));
        QVERIFY(link.materialsOfSail() == std::vector(2, link.named("Canvas").id));
    }

    void aChangeOfKindKeepsChildrenAndTheUsersValues() {
        Link link;
        link.edit({setTo(link.named("Boat").id, node::scale, {2, 2, 2})});
        link.send(R"({"add": {"id": "boat", "type": "box", "name": "Boat", "position": [0, 0, 1]}})");
        QCOMPARE(link.named("Boat").kind, Kind::Box);
        QCOMPARE(link.named("Boat").get(node::scale).x, 2);
        QCOMPARE(link.named("Sail").parent, link.named("Boat").id);
        QCOMPARE(link.scene.all(Kind::Group).size(), 1);
    }

    void theClientsNestingWinsOverTheOpposite() {
        Link link;
        link.edit({Reparent{link.named("Eye").id, link.named("Sail").id}});
        link.send(R"({"set": {"id": "boat", "parent": "eye"}})");
        QCOMPARE(link.named("Boat").parent, link.named("Eye").id);
    }

    void anotherSourceHasKeysOfItsOwn() {
        Link link;
        Recorder other;
        other.play(helloFrame() + editsFrame(R"({"add": {"id": "boat", "type": "cone"}})", R"("full": true,)"));
        link.edit(LinkMerger({"Other", "Other"}).merge(link.scene, other.batches[0]).edits);
        QCOMPARE(link.scene.all(Kind::Cone).size(), 1);
        QCOMPARE(link.reconnect(boat), 0);
    }
};

QTEST_GUILESS_MAIN(LinkMergeTest)
#include "link_merge_test.moc"
