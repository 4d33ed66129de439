#include "tests/gui/viewport/hands.h"

#include <QSpinBox>

using namespace raystage;
using glm::dvec3;

/// What someone who knows Blender takes for granted.
class HabitsTest : public QObject {
    Q_OBJECT

private slots:
    void theViewIsSavedButIsNoEdit() {
        const Scratch work;
        const std::filesystem::path file = work / "room.raystage";
        Orbit orbit;
        Scene scene;
        {
            Editor editor;
            Edits room = twoBoxes();
            room.emplace_back(frontCamera(Id{9}));
            const Hands hands(editor, room);
            hands.navigate({40, 20});
            hands.key(Qt::Key_5);
            hands.key(Qt::Key_Z, Qt::AltModifier);
            editor.type("sampleCap", "4");
            QVERIFY(!editor.window.isWindowModified() && editor.document.history().count() == 0);
            orbit = hands.viewport.navigator().orbit();
            scene = editor.scene();
            editor.trigger("file.saveAs");
            editor.chooseFile(file);
            editor.waitForJobs();
        }
        Editor editor;
        Editor::dropFiles(editor.window, {file});
        const Hands hands(editor, editor.viewport());
        hands.settle();
        QVERIFY(!hands.viewport.navigator().isInCamera() && hands.viewport.navigator().orbit() == orbit);
        QCOMPARE(hands.viewport.mode(), Mode::Whitted);
        QCOMPARE(editor.find<QSpinBox>("sampleCap").value(), 4);
        QVERIFY(editor.scene() == scene && !editor.window.isWindowModified());

        editor.trigger("view.camera");
        editor.trigger("file.save");
        editor.waitForJobs();
        editor.trigger("file.new");
        Editor::dropFiles(editor.window, {file});
        hands.settle();
        QVERIFY(hands.viewport.navigator().isInCamera());
    }

    void aCancelledMoveLeavesTheRedoList() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        hands.click(hands.at({1, 0, 0.5}));
        hands.type("gz1\r");
        hands.key(Qt::Key_Z, Qt::ControlModifier);
        hands.type("gx3");
        verifyNear(hands.originOf(rightBox), {4, 0, 0.5});
        hands.key(Qt::Key_Escape);
        hands.key(Qt::Key_Y, Qt::ControlModifier);
        verifyNear(hands.originOf(rightBox), {1, 0, 1.5});

        hands.key(Qt::Key_Z, Qt::ControlModifier);
        hands.type("gx3\r");
        QVERIFY(!editor.document.history().canRedo() && editor.document.history().count() == 1);
    }

    void aDuplicateFollowsThePointer() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        hands.click(hands.at({1, 0, 0.5}));
        hands.type("Dy2\r");
        verifyNear(hands.originOf(editor.named("Right 2").id), {1, 2, 0.5});
        verifyNear(hands.originOf(rightBox), {1, 0, 0.5});
        hands.type("Dy2");
        hands.key(Qt::Key_Escape);
        verifyNear(hands.originOf(editor.named("Right 3").id), {1, 2, 0.5});
    }

    void undoNeverGivesAnIdOutAgain() {
        Editor editor;
        const Hands hands(editor, twoBoxes());
        editor.trigger("add.cone");
        const Id cone = editor.named("Cone").id;
        hands.key(Qt::Key_Z, Qt::ControlModifier);
        editor.trigger("add.torus");
        QVERIFY(editor.named("Torus").id > cone);
    }

    void theAddMenuUsesTheViewportLastUsed() {
        Editor editor;
        const Hands first(editor, twoBoxes());
        editor.window.resize(1000, 500);
        editor.showDock("secondViewportDock");
        const Hands second(editor, editor.find<Viewport>("secondViewport"));
        QTRY_VERIFY(std::abs(second.viewport.width() - first.viewport.width()) < 10);
        second.viewport.navigator().move([](Orbit& orbit) { orbit.pivot.x = 100; });
        second.navigate({10, 0});
        second.settle();
        editor.trigger("add.sphere");
        QCOMPARE_LT(std::abs(second.originOf(editor.named("Sphere").id).x - 100), 5);
        editor.trigger("add.camera");
        QVERIFY(second.viewport.navigator().isInCamera() && !first.viewport.navigator().isInCamera());
    }
};

QTEST_MAIN(HabitsTest)
#include "habits_test.moc"
