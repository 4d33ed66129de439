#include "scenegraph/io/scene_file.h"
#include "tests/bridge/client.h"
#include "tests/support/scratch.h"

#include <QProcess>
#include <QTest>

using namespace raystage;
using namespace raystage::bridge;

namespace {

/// A glowing quad that fills the top half of an 8 x 8 picture.
const std::string stage = editsFrame(R"(
    {"add": {"id": "glow", "type": "material", "base_color": [0, 0, 0], "specular": 0, "emission": [4, 2, 1]}},
    {"add": {"id": "card", "type": "mesh", "mesh": "quad", "materials": ["glow"], "position": [0, 1, 0]}},
    {"add": {"id": "eye", "type": "camera", "projection": "orthographic", "orthographic_size": 2,
             "position": [0, 0, 3]}},
    {"set": {"id": 1, "width": 8, "height": 8, "samples": 8, "denoise": false, "filter": "box", "exposure": 3}},
    {"set": {"id": 2, "backdrop": "transparent"}})");
const std::string render = framed(R"({"type": "render", "id": 8, "previews": false, "passes": ["depth"]})");
const std::string nextFrame = framed(R"({"type": "next_frame"})");

class Server : public Peer {
public:
    Server() : Peer(process) {
        process.start(RAYSTAGE_PROGRAM, {"serve"});
        send(helloFrame() + quadFrame());
        QCOMPARE(await("hello")["role"], "server");
        carryOut(stage);
    }
    ~Server() { close(); }

    int close() {
        process.closeWriteChannel();
        process.waitForFinished(-1);
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }
    Reply rendered() {
        send(render);
        Reply picture = await("picture");
        await("done");
        return picture;
    }
    Reply refined() {
        for (;; send(nextFrame))
            if (Reply frame = await("frame"); frame["final"] == "true")
                return frame;
    }

    QProcess process;
};

/// `y` counts from the bottom.
void comparePixel(const Reply& picture, int x, int y, glm::vec4 expected) {
    const std::span<const float> values = picture.values("pixels");
    QCOMPARE(values.size(), 4 * picture["width"].toUInt() * picture["height"].toUInt());
    for (int channel = 0; channel < 4; ++channel)
        QCOMPARE_LT(std::abs(values[4 * (y * picture["width"].toInt() + x) + channel] - expected[channel]), 0.01f);
}

std::string viewFrame(int id, std::string_view projection) {
    return framed(fmt::format(R"({{"type": "view", "id": {}, "width": 8, "height": 8, "projection": [{}],
                                   "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,1,1]}})",
                              id, projection));
}

const glm::vec4 glow(4, 2, 1, 1), nothing(0);

} // namespace

class ServeTest : public QObject {
    Q_OBJECT
private slots:
    void picturesAreSceneLinearWithTheBottomRowFirst() {
        Server server;
        server.carryOut(editsFrame(R"({"set": {"id": 1, "passes": true}})"));
        const Reply picture = server.rendered();
        comparePixel(picture, 3, 7, glow);
        comparePixel(picture, 3, 0, nothing);
        QCOMPARE(picture["passes"], R"([{"name":"depth","channels":"Z","values":1}])");
        QCOMPARE(picture.values("passes/0/values").back(), 3.f);
        QVERIFY(std::isinf(picture.values("passes/0/values").front()));
        QCOMPARE(server.close(), 0);
    }

    void aBorderGivesOnlyItsPart() {
        Server server;
        server.carryOut(editsFrame(R"({"set": {"id": 1, "region_start": [0.5, 0.375], "region_end": [0.75, 1]}})"));
        const Reply picture = server.rendered();
        QCOMPARE(picture["width"] + "x" + picture["height"], "2x5");
        comparePixel(picture, 0, 4, glow);
        comparePixel(picture, 0, 3, nothing);
    }

    void imagesArriveAsPixelsOrFiles() {
        Server server;
        server.carryOut(editsFrame(R"({"set": {"id": "card", "position": null}})"));
        const auto check = [&](std::string_view fields, const Buffers& buffers, glm::vec4 bottom, glm::vec4 top) {
            server.carryOut(framed(fmt::format(R"({{"type": "image", "id": 2, "name": "i", {}}})", fields), buffers));
            server.carryOut(editsFrame(R"({"set": {"id": "glow", "emission": [1, 1, 1], "emission_map": "i",
                                                   "emission_map_wrap_v": "clamp"}})"));
            const Reply picture = server.rendered();
            comparePixel(picture, 3, 0, bottom);
            comparePixel(picture, 3, 7, top);
        };
        const std::string raw = R"("pixels": 0, "width": 1, "height": 2, )";
        check(raw + R"("channels": 4, "format": "float")", {floats({5, 0, 0, 0.5, 0, 0.25, 0, 1})}, {5, 0, 0, 1},
              {0, 0.25, 0, 1});
        check(raw + R"("channels": 1, "format": "byte")", {"\xff\x80"}, glm::vec4(1), {glm::vec3(0.216), 1});
        check(raw + R"("channels": 2, "format": "byte")", {"\x80\x10\xff\xff"}, {glm::vec3(0.216), 1}, glm::vec4(1));
        check(R"("file": 0, "extension": "ppm")", {"P3 1 1 255 255 0 0\n"}, {1, 0, 0, 1}, {1, 0, 0, 1});
        const Scratch scratch;
        const std::string file = scratch.write("blue.ppm", "P3 1 1 255 0 0 255\n");
        check(fmt::format(R"("path": "{}")", file), {}, {0, 0, 1, 1}, {0, 0, 1, 1});
    }

    void aRenderCanBeCancelledAndRefusalsEndNothing() {
        Server server;
        server.send(framed(R"({"type": "render", "id": 3, "device": "abacus"})"));
        QVERIFY(server.await("error")["message"].startsWith(R"(there is no device "abacus")"));
        server.carryOut(
            editsFrame(R"({"set": {"id": 1, "width": 512, "height": 512, "samples": 1000000, "noise_threshold": 0}})"));
        server.send(framed(R"({"type": "render", "id": 4})"));
        QCOMPARE(server.await("picture")["final"], "false");
        server.send(render);
        QCOMPARE(server.await("error")["message"], "a render is running already");
        QCOMPARE(server.carryOut(framed(R"({"type": "cancel"})"))["cancelled"], "true");

        server.carryOut(editsFrame(R"({"remove": {"id": "eye"}})"));
        server.send(render);
        QCOMPARE(server.await("error")["message"], "the scene has no camera");
    }

    void aViewFollowsItsProjectionAndTheEdits() {
        Server server;
        // It sees from 0 to 2 in X, and from -1 to 1 in Y.
        server.send(viewFrame(5, "1,0,0,0, 0,1,0,0, 1,0,-1,-1, 0,0,-0.2,0"));
        Reply frame = server.refined();
        QCOMPARE(frame["view"], "5");
        comparePixel(frame, 3, 4, glow);
        comparePixel(frame, 4, 4, nothing);
        comparePixel(frame, 3, 3, nothing);

        server.carryOut(editsFrame(R"({"set": {"id": "card", "position": [0, -1, 2]}})"));
        // It sees from -2 to 0 in X, and starts 10 m behind the eye.
        server.send(viewFrame(6, "1,0,0,0, 0,1,0,0, 0,0,-0.1,0, 1,0,0,1"));
        do {
            server.send(nextFrame);
            frame = server.refined();
        } while (frame["view"] != "6");
        comparePixel(frame, 4, 3, glow);
        comparePixel(frame, 3, 3, nothing);
        comparePixel(frame, 4, 4, nothing);
    }

    void framesWaitForTheClient() {
        Server server;
        server.send(viewFrame(5, "1,0,0,0, 0,1,0,0, 0,0,-1,-1, 0,0,-0.2,0"));
        QCOMPARE(server.await("frame")["final"], "false");
        // A render comes after the view's work, so by its end the view has made further frames.
        server.send(render);
        for (Reply reply = server.next(); reply["id"] != "8" || reply["type"] != "done"; reply = server.next())
            QCOMPARE_NE(reply["type"], "frame");
        server.send(nextFrame);
        comparePixel(server.refined(), 3, 7, glow);
    }

    void itSavesAScene() {
        Server server;
        const Scratch scratch;
        const std::string file = scratch / "card.raystage";
        server.carryOut(framed(fmt::format(R"({{"type": "save", "id": 2, "path": "{}"}})", file)));
        QCOMPARE(loadScene(file).scene.all(Kind::Mesh).at(0)->get(keys::shape::mesh)->triangles.size(), 2);
        server.send(framed(R"({"type": "save", "path": "card.raystage"})"));
        QCOMPARE(server.await("error")["message"], "path must be an absolute path");
    }

    void aCutOffMessageEndsTheServerWithAMessage() {
        Server server;
        server.send(stage.substr(0, 40));
        QCOMPARE(server.close(), 1);
        QCOMPARE(server.await("bye")["message"], "a message was cut off");
        QVERIFY(server.process.readAllStandardError().contains("a message was cut off"));
    }
};

QTEST_GUILESS_MAIN(ServeTest)
#include "serve_test.moc"
