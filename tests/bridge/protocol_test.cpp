#include "scenegraph/model/transform.h"
#include "tests/bridge/client.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace raystage;
using namespace raystage::bridge;

namespace {

Recorder played(const std::string& frames) {
    Recorder recorder;
    recorder.play(helloFrame() + quadFrame() + frames);
    return recorder;
}

const std::string boat = editsFrame(R"(
    {"add": {"id": "canvas", "type": "material", "roughness": 0.25}},
    {"add": {"id": "boat", "type": "group", "position": [0, 0, 1]}},
    {"add": {"id": "sail", "type": "mesh", "parent": "boat", "mesh": "quad", "materials": [null, "canvas"]}},
    {"set": {"id": 1, "samples": 5}})");

std::string movesAlongX(const std::vector<float>& distances) {
    std::string matrices;
    for (const float x : distances)
        matrices += floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1});
    return matrices;
}

Recorder withMesh(std::string_view fields, const Buffers& buffers) {
    return played(
        framed(fmt::format(R"({{"type": "mesh", "id": 2, "name": "m", "positions": 0, "triangles": 1, {}}})", fields),
               buffers) +
        editsFrame(R"({"add": {"id": "o", "type": "mesh", "mesh": "m"}})"));
}

} // namespace

class ProtocolTest : public QObject {
    Q_OBJECT
private slots:
    void aBrokenStreamEndsTheConversation_data() {
        QTest::addColumn<std::string>("bytes");
        QTest::addColumn<QString>("message");
        const auto claim = [](const std::vector<std::uint64_t>& lengths) {
            return "RSTG" + indices({2, std::uint32_t(lengths.size())}) + packed(lengths) + "{}";
        };
        constexpr std::uint64_t gibibyte = 1 << 30;
        QTest::newRow("signature") << std::string("GET / HTTP/1.1\r\n") << "does not start with RSTG";
        QTest::newRow("header") << "RSTG" + indices({(256 << 20) + 1, 0}) << "bytes of header";
        QTest::newRow("count") << "RSTG" + indices({2, 65537}) << "65537 buffers";
        QTest::newRow("buffer") << claim({2 * gibibyte + 1}) << "bytes in a buffer";
        QTest::newRow("wrapping") << claim({1, UINT64_MAX}) << "bytes in a buffer";
        QTest::newRow("total") << claim(std::vector(9, 2 * gibibyte)) << "bytes of buffers";
        QTest::newRow("json") << framed(R"({"type": "edits", "x": NaN})") << "not valid JSON";
        QTest::newRow("deep") << framed(std::string(100'000, '[')) << "nested more than";
        QTest::newRow("list") << framed("[]") << "an object with a type";
    }
    void aBrokenStreamEndsTheConversation() {
        QFETCH(const std::string, bytes);
        QFETCH(const QString, message);
        Recorder recorder;
        const QString error = errorOf([&] { recorder.play(helloFrame() + quadFrame() + boat + bytes + boat); });
        VERIFY_CONTAINS(error, message);
        QCOMPARE(recorder.batches.size(), 1);
    }

    void aMessageThatIsCutOffAnywhereIsNotApplied() {
        const std::string last =
            editsFrame(R"({"add": {"id": "a", "type": "instances", "matrices": 0}})", "", {movesAlongX({1})});
        for (std::size_t length = 1; length < last.size(); ++length) {
            Recorder recorder;
            QCOMPARE(errorOf([&] { recorder.play(helloFrame() + last.substr(0, length)); }), "a message was cut off");
            QVERIFY(recorder.batches.empty());
        }
    }

    void memoryIsTakenOnlyAsBytesArrive() {
        const std::string bytes = "RSTG" + indices({2, 1}) + packed<std::uint64_t>({most::bufferBytes}) + "{}abc";
        const Read source = readerOf(bytes);
        std::size_t largest = 0;
        const auto read = [&](std::span<char> space) {
            largest = std::max(largest, space.size());
            return source(space);
        };
        QCOMPARE(errorOf([&] { readFrame(read); }), "a message was cut off");
        QCOMPARE_LE(largest, 1 << 16);
    }

    void helloComesFirstAndVersionsMustAgree() {
        QCOMPARE(errorOf([] { Recorder().play(boat); }), "the first message must be a hello");
        QVERIFY(errorOf([] {
                    Recorder().play(framed(R"({"type": "hello", "protocol": 2, "program": "Modeller"})"));
                }).startsWith("Modeller speaks version 2 of the protocol"));
        QCOMPARE(played("").replies.at(0)["devices"], R"(["cpu","cuda"])");
    }

    void aRefusedBatchChangesNothing_data() {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("message");
        QTest::newRow("range") << R"({"set": {"id": "canvas", "roughness": 2}})" << "roughness must be";
        QTest::newRow("key") << R"({"set": {"id": "oar"}})" << R"(nothing with the key "oar")";
        QTest::newRow("control") << R"({"add": {"id": "a\tb", "type": "box"}})" << "no control characters";
        QTest::newRow("mesh") << R"({"set": {"id": "sail", "mesh": "jib"}})" << R"(no mesh called "jib")";
        QTest::newRow("cycle") << R"({"set": {"id": "boat", "parent": "sail"}})" << "inside itself";
        QTest::newRow("cycle of another kind")
            << R"({"add": {"id": "boat", "type": "box", "parent": "sail"}})" << "inside itself";
        QTest::newRow("target") << R"({"set": {"id": "sail", "materials": ["boat"]}})" << "a list of materials";
        QTest::newRow("buffer") << R"({"add": {"id": "a", "type": "instances", "matrices": 0}})" << "buffers";
        QTest::newRow("verb") << R"({"paint": {"id": "boat"}})" << R"(no edit called "paint")";
    }
    void aRefusedBatchChangesNothing() {
        QFETCH(const QString, edit);
        QFETCH(const QString, message);
        const std::string good = R"({"add": {"id": "mast", "type": "cone"}}, {"set": {"id": 1, "samples": 9}},)";
        const Recorder recorder = played(boat + editsFrame(good + edit.toStdString()) + editsFrame(""));
        QCOMPARE(recorder.replies.at(2)["type"], "error");
        VERIFY_CONTAINS(recorder.replies[2]["message"], message);
        QCOMPARE(recorder.replies.at(3)["type"], "done");
        QVERIFY(recorder.scene == recorder.batches.front().after);
    }

    void addReplacesAndSetChanges() {
        const Recorder recorder = played(boat + editsFrame(R"(
            {"add": {"id": "boat", "type": "camera", "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 5,6,7,1]}},
            {"add": {"id": "canvas", "type": "material", "metallic": 1}},
            {"set": {"id": 1, "samples": null, "camera": "boat"}},
            {"remove": {"id": "never"}})"));
        const Entity &camera = recorder.keyed("boat"), &canvas = recorder.keyed("canvas");
        QVERIFY(camera.get(keys::node::position) == glm::dvec3(5, 6, 7));
        QCOMPARE(recorder.keyed("sail").parent, camera.id);
        QVERIFY(recorder.keyed("sail").get(keys::shape::materials) == std::vector({Id::None, canvas.id}));
        QVERIFY(!canvas.given(keys::material::roughness) && !recorder.scene.render().given(keys::render::samples));
        QCOMPARE(recorder.scene.render().get(keys::render::camera), camera.id);
    }

    void aFullBatchRemovesWhatItDoesNotName() {
        const Recorder recorder =
            played(boat + editsFrame(R"({"add": {"id": "sail", "type": "mesh"}})", R"("full": true,)"));
        QCOMPARE(recorder.scene.all().size(), 3);
        QVERIFY(recorder.batches[0].after.find(recorder.keyed("sail").id));
        QVERIFY(!recorder.scene.render().given(keys::render::samples));
    }

    void clampingAndUnknownPropertiesWarn() {
        const Recorder recorder =
            played(editsFrame(R"({"add": {"id": "m", "type": "material", "base_color": [2, 0.5, -1], "origin": "x"}})",
                              R"("clamp": true,)"));
        QVERIFY(recorder.keyed("m").get(keys::material::baseColor) == glm::dvec3(1, 0.5, 0));
        QVERIFY(recorder.replies.back()["warnings/0"].startsWith("m: base_color must be"));
        QCOMPARE(recorder.replies.back()["warnings/1"], R"(m: a material has no property "origin")");
    }

    void instancesChangeOnlyWhereTheirMatricesDo() {
        const char* add = R"({"add": {"id": "gulls", "type": "instances", "mesh": "quad", "position": [0, 0, 4],
                                      "matrices": 0}})";
        const Recorder recorder =
            played(editsFrame(add, "", {movesAlongX({1, 2, 3})}) + editsFrame(add, "", {movesAlongX({1, 5})}));
        const std::vector<Id> gulls = recorder.scene.childrenOf(recorder.keyed("gulls").id);
        QCOMPARE(gulls.size(), 2);
        QVERIFY(worldMatrix(recorder.scene, gulls[1])[3] == glm::dvec4(5, 0, 4, 1));
        QCOMPARE(recorder.scene.at(gulls[1]).get(keys::shape::mesh)->triangles.size(), 2);
        QCOMPARE(recorder.scene.differencesFrom(recorder.batches[0].after).size(), 2);
    }

    void cornersAreJoinedAndTrianglesSorted() {
        // The two triangles agree about vertex 0, and differ about vertex 2.
        const Recorder recorder =
            withMesh(R"("corner_vertices": 2, "uvs": 3, "material_slots": 4)",
                     {floats({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}), indices({0, 1, 2, 3, 4, 5}),
                      indices({0, 1, 2, 0, 2, 3}), floats({0, 0, 1, 0, 1, 1, 0, 0, 7, 7, 0, 1}), indices({2, 0})});
        const MeshData& mesh = *recorder.keyed("o").get(keys::shape::mesh);
        QCOMPARE(mesh.positions.size(), 5);
        QVERIFY(mesh.slotEnds == std::vector<std::uint32_t>({1, 1, 2}));
        QVERIFY(mesh.uvs[mesh.triangles[0].y] == glm::vec2(7) && mesh.uvs[mesh.triangles[1].z] == glm::vec2(1));
        QVERIFY(mesh.positions[mesh.triangles[0].z] == glm::vec3(0, 1, 0));
    }

    void numbersThatAreNotFiniteDoNotSpoilAMesh() {
        const Recorder recorder =
            withMesh(R"("uvs": 2)", {floats({0, 0, 0, 1, 0, 0, 1, 1, 0, NAN, 1, 0}), indices({0, 1, 2, 0, 2, 3}),
                                     floats({INFINITY, 3, 0, 0, 0, 0, 0, 0})});
        const MeshData& mesh = *recorder.keyed("o").get(keys::shape::mesh);
        QCOMPARE(mesh.triangles.size(), 1);
        QVERIFY(mesh.uvs[mesh.triangles[0].x] == glm::vec2(0, 3));
        QVERIFY(recorder.replies[1]["warnings/0"].contains("not finite"));
    }

    void aMeshWhoseArraysDisagreeIsRefused() {
        const auto refusal = [](std::string_view field, const std::string& triangle, const std::string& buffer) {
            return withMesh(field, {floats({0, 0, 0, 1, 0, 0, 1, 1, 0}), triangle, buffer}).replies[1]["message"];
        };
        const std::string triangle = indices({0, 1, 2});
        QCOMPARE(refusal(R"("normals": 2)", triangle, floats({0, 0, 1})),
                 R"(the mesh "m": it has 3 corners and 1 normals)");
        QVERIFY(refusal(R"("uvs": 2)", triangle, "abc").contains("not a multiple of 8"));
        QVERIFY(refusal(R"("uvs": null)", indices({0, 1, 3}), "").contains("uses a corner"));
        QVERIFY(refusal(R"("corner_vertices": 2)", triangle, indices({0, 1, 3})).contains("uses a vertex"));
        QVERIFY(refusal(R"("material_slots": 2)", triangle, indices({65536})).contains("not below 65536"));
        QVERIFY(refusal(R"("material_slots": 2)", triangle, indices({0, 0})).contains("2 material slots"));
    }

    void aForgottenMeshStaysInTheScene() {
        const Recorder recorder = played(boat + framed(R"({"type": "forget", "meshes": ["quad"]})") + boat);
        QCOMPARE(recorder.keyed("sail").get(keys::shape::mesh)->triangles.size(), 2);
        QVERIFY(recorder.replies.back()["message"].contains(R"(no mesh called "quad")"));
    }
};

QTEST_GUILESS_MAIN(ProtocolTest)
#include "protocol_test.moc"
