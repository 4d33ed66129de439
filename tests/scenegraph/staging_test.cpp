#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/staging/stage.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

using namespace raystage;

class StagingTest : public QObject {
    Q_OBJECT

private slots:
    void stagingAgainMovesItsOwnCameraAndNoOther() {
        const auto staged = [](const Scene& scene) { return edited(scene, stage(scene)); };
        const Scratch scratch;
        saveScene(staged(sceneFrom(R"("nodes": [{"type": "box", "name": "Box"}, {"type": "camera", "name": "Mine"}])")),
                  scratch / "a.raystage");
        const Scene first = loadScene(scratch / "a.raystage").scene;
        const Scene second = staged(with(first, {"Box.position=5,0,0", "render.camera=Mine"}));
        QCOMPARE(second.all(Kind::Camera).size(), 2);
        QCOMPARE(activeCamera(second)->id, activeCamera(first)->id);
        COMPARE_NEAR(activeCamera(second)->get(keys::node::position).x,
                     activeCamera(first)->get(keys::node::position).x + 5, 1e-6);
        QVERIFY(named(second, "Mine") == named(first, "Mine"));

        const Scene third = staged(with(second, {"Camera.name=Front", "Box.position=0,0,0"}));
        QCOMPARE(third.all(Kind::Camera).size(), 3);
        QVERIFY(named(third, "Front").get(keys::node::position) == activeCamera(second)->get(keys::node::position));
    }

    void stagingAfreshKeepsTheBackdropAndDropsAnotherSkysSettings() {
        using namespace keys::world;
        const auto worldAfter = [](const std::vector<std::string>& changes) {
            const Scene scene = with(sceneFrom(R"("world": {"strength": 3, "rotation": 40})"), changes);
            const Scene cleared = edited(scene, clearStage(scene));
            return edited(cleared, stage(cleared)).world();
        };
        const Entity outdoors = worldAfter({"world.environment=sky", "world.backdrop=environment"});
        QVERIFY(outdoors.get(environment) == EnvironmentKind::Studio && outdoors.get(backdrop) == Backdrop::Color);
        QVERIFY(outdoors.get(strength) == 1 && outdoors.get(rotation) == 0);
        const Entity cutOut = worldAfter({"world.environment=studio", "world.backdrop=transparent"});
        QVERIFY(cutOut.get(backdrop) == Backdrop::Transparent && cutOut.get(strength) == 3);
        QCOMPARE(worldAfter({}).get(strength), 3); // it was the studio's
        const Scene sunlit =
            sceneFrom(R"("world": {"strength": 0}, "nodes": [{"type": "camera"}, {"type": "sun_light"}])");
        QCOMPARE(edited(sunlit, clearStage(sunlit)).world().get(strength), 1);
    }
};

QTEST_GUILESS_MAIN(StagingTest)
#include "staging_test.moc"
