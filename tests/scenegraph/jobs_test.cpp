#include "scenegraph/model/objects.h"
#include "scenegraph/model/reimport.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/queue/file_names.h"
#include "scenegraph/queue/jobs.h"
#include "scenegraph/queue/turntable.h"
#include "scenegraph/staging/stage.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

using namespace raystage;

namespace {

/// The boxes' middle is at x = 2.
Scene shelf() {
    return sceneFrom(R"("render": {"turntable_frames": 4}, "nodes": [
        {"type": "group", "name": "Model", "position": [1, 0, 0]},
        {"type": "box", "name": "A", "parent": "Model"},
        {"type": "box", "name": "B", "position": [3, 0, 0]},
        {"type": "point_light", "name": "Lamp", "parent": "Model", "position": [0, 1, 0]},
        {"type": "camera", "name": "Front", "parent": "Model", "position": [1, -5, 1]},
        {"type": "camera", "name": "Side"}], "variants": [{"name": "Red"}, {"name": "Blue"}])");
}

QStringList filesOf(const Scene& scene) {
    QStringList files;
    for (const RenderJob& job : expandJobs(scene, "s", savedRequest(scene)))
        files << job.file.c_str();
    return files;
}

bool isAt(const Scene& scene, const char* node, glm::dvec3 place) {
    return distance(glm::dvec3(worldMatrix(scene, named(scene, node).id)[3]), place) < 1e-9;
}

} // namespace

class JobsTest : public QObject {
    Q_OBJECT

private slots:
    void camerasTimesVariantsTimesFrames() {
        QCOMPARE(filesOf(shelf()),
                 (QStringList{"s_Front_Red.png", "s_Side_Red.png", "s_Front_Blue.png", "s_Side_Blue.png"}));
        QCOMPARE(
            filesOf(with(shelf(), {"render.queue_skipped_cameras=Front,Side", "render.queue_skipped_variants=Red,Blue",
                                   "render.camera=Side", "render.turntable=camera", "render.queue_frames=4, 1-2,2"})),
            (QStringList{"s_Side_0001.png", "s_Side_0002.png", "s_Side_0004.png"}));
    }

    void hiddenAndStrayCamerasAreLeftOut() {
        QCOMPARE(filesOf(with(shelf(), {"Side.visible=false"})), (QStringList{"s_Front_Red.png", "s_Front_Blue.png"}));
        const Scene model = sceneFrom(R"("nodes": [{"type": "box"}, {"type": "camera", "name": "Stray"}])");
        const Scene imported = applyEdits(Scene(), insertModel(Scene(), model, "Model", {"/model.fbx"})).scene;
        const Scene staged = applyEdits(imported, stage(imported)).scene;
        QCOMPARE(filesOf(staged), QStringList{"s_Camera.png"});
        const Scene ticked = applyEdits(staged, {Set{Id::Render, &keys::queue::skippedCameras}}).scene;
        QCOMPARE(filesOf(applyEdits(ticked, stage(ticked)).scene).size(), 2);
    }

    void stagingAgainSparesACameraThatWasComposed() {
        const auto staged = [](const Scene& scene) { return applyEdits(scene, stage(scene)).scene; };
        const Scene first = staged(sceneFrom(R"("nodes": [{"type": "box", "name": "Box"}])"));
        QCOMPARE(staged(with(first, {"Box.position=5,0,0"})).all(Kind::Camera).size(), 1);
        const Scene composed = with(first, {"Camera.rotation=80,0,10"}), again = staged(staged(composed));
        QVERIFY(named(again, "Camera") == named(composed, "Camera"));
        QCOMPARE(activeCamera(again)->name(), "Camera 2");
        QCOMPARE(again.all(Kind::Camera).size(), 2);
    }

    void aTildeIsTheHomeFolder() {
        const Scratch home, scratch;
        qputenv("HOME", home.path().c_str());
        const auto folderOf = [&](const std::string& folder) {
            return queueFolderOf(with(shelf(), {"render.queue_folder=" + folder}), scratch / "s.raystage");
        };
        QCOMPARE(folderOf("~/Pictures").path, home / "Pictures");
        QCOMPARE(folderOf("~").path, home.path());
        QVERIFY(!folderOf("~/Pictures").isBesideScene && folderOf("./~").isBesideScene && folderOf("~a").isBesideScene);
    }

    void wrongFramesAreRefused() {
        QCOMPARE(parseFrames(" ", 3), (std::vector{1, 2, 3}));
        for (const char* list : {"0", "4", "3-2", "1-", "-1", "1,,2", "a", "1-99999999999", "1.5"})
            QVERIFY2(!errorOf([&] { parseFrames(list, 3); }).isNull(), list);
    }

    void anEmptyFieldTakesASeparatorWithIt() {
        for (const auto& [pattern, file] : {std::pair("{variant}_{scene}.png", "s.png"),
                                            {"{scene}.{frame}.png", "s.png"},
                                            {"a/{variant}/{scene}-{frame}-{camera}.png", "a/s-c.png"},
                                            {"{variant}/{other}{scene}.png", "{other}s.png"}})
            QCOMPARE(expandPattern(pattern, {"s", "c"}), file);
    }

    void noNameLeavesTheFolder() {
        std::string wide;
        for (int count = 0; count < 100; ++count)
            wide += "椅";
        QCOMPARE(fileSafeNames({"..", "../../x", "/etc", "a\\b:c", "\x1b[2J\n\u202e", "", " ", "-rf", "x" + wide}, "N"),
                 (std::vector<std::string>{"__", "_._.._x", "_etc", "a_b_c", "_[2J__", "N", "N_2", "_rf",
                                           "x" + wide.substr(0, 57)}));
        for (const std::string& pattern : std::vector<std::string>{
                 "/tmp/a.png", "../a.png", "a/../../a.png", "...{frame}/a.png", "a\n.png", std::string("a\0.png", 6),
                 "", "{variant}.png", "a.png/", "{camera}", wide + ".png"})
            QVERIFY2(!errorOf([&] { expandPattern(pattern, {"s", "c.png"}); }).isNull(), pattern.c_str());

        const Scratch scratch, elsewhere;
        std::filesystem::create_symlink(elsewhere / "a.png", scratch / "a.png");
        VERIFY_CONTAINS(errorOf([&] { makeWayFor(scratch.path(), "a.png"); }), "a link");
        const auto isBeside = [&](const std::string& folder) {
            return queueFolderOf(with(shelf(), {"render.queue_folder=" + folder}), scratch / "s.raystage")
                .isBesideScene;
        };
        QVERIFY(isBeside("") && isBeside("a/b/") && isBeside(std::filesystem::canonical(scratch.path()) / "c"));
        QVERIFY(!isBeside("..") && !isBeside("a/../../b") && !isBeside(elsewhere.path()) && !isBeside("a.png/b"));
    }

    void noTwoJobsShareAFile() {
        QCOMPARE(fileSafeNames({"a/b", "A_B", "a_b_2", "a?b"}, "N"),
                 (std::vector<std::string>{"a_b", "A_B_2", "a_b_2_2", "a_b_3"}));
        QCOMPARE(filesOf(with(shelf(), {"Side.name=Front", "render.queue_skipped_cameras=Front"})).front(),
                 "s_Front_2_Red.png");
        VERIFY_CONTAINS(errorOf([] { filesOf(with(shelf(), {"render.queue_pattern={camera}.png"})); }),
                        "put {variant}");
        const Scene alike = with(shelf(), {"Front.name=a", "Side.name=a_b", "Red.name=b_c", "Blue.name=C"});
        VERIFY_CONTAINS(errorOf([&] { filesOf(alike); }), "rename a camera or a variant");
    }

    void theObjectsTurnUnderStillCamerasAndLights() {
        const Scene scene = with(shelf(), {"render.turntable=objects"});
        QVERIFY(sceneOfJob(scene, {.frame = 1}) == scene);
        const Scene second = sceneOfJob(scene, {.frame = 2});
        QVERIFY(isAt(second, "A", {2, -1, 0}) && isAt(second, "B", {2, 1, 0}));
        QVERIFY(isAt(second, "Front", {2, -5, 1}) && isAt(second, "Lamp", {1, 1, 0}));
        QVERIFY2(isAt(sceneOfJob(scene, {.frame = 4}), "A", {2, 1, 0}), "the last frame is a step short of the first");
        QVERIFY(isAt(sceneOfJob(with(scene, {"render.turntable_clockwise=true"}), {.frame = 2}), "A", {2, 1, 0}));

        const Scene chosen = sceneOfJob(with(scene, {"render.turntable_objects=Model"}), {.frame = 2});
        QVERIFY(isAt(chosen, "Lamp", {0, 0, 0}) && isAt(chosen, "B", {3, 0, 0}) && isAt(chosen, "Front", {2, -5, 1}));
    }

    void theCameraOrTheEnvironmentTurns() {
        const Scene orbit = sceneOfJob(with(shelf(), {"render.turntable=camera"}), {.frame = 2});
        QVERIFY(isAt(orbit, "Front", {7, 0, 1}) && isAt(orbit, "A", {1, 0, 0}));
        const Scene lit = with(shelf(), {"render.turntable=environment", "world.rotation=10"});
        QCOMPARE(sceneOfJob(lit, {.frame = 3}).world().get(keys::world::rotation), 190);
    }
};

QTEST_GUILESS_MAIN(JobsTest)
#include "jobs_test.moc"
