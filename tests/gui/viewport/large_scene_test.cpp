#include "tests/gui/viewport/yard.h"

#include "gui/properties/material_page.h"
#include "gui/properties/number_box.h"
#include "scenegraph/io/scene_file.h"

#include <QListWidget>

using namespace raystage;
using namespace raystage::yard;

/// Commands on thousands of nodes land later than they are given, but in their order and with the same result.
class LargeSceneTest : public QObject {
    Q_OBJECT

private slots:
    void movesThatFollowAtOnceAddUp() {
        Yard editor;
        editor.hands.type("agz125\rgz1\rgz7");
        editor.hands.key(Qt::Key_Escape);
        editor.settle();
        QVERIFY(editor.heightOf(first) == 126 && editor.heightOf(last) == 126);
        QCOMPARE(editor.history.count(), 2);
        editor.hands.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.heightOf(last), 125);
    }

    void undoAndSavingWaitForACommand() {
        Yard editor;
        const Scene before = editor.scene();
        editor.hands.type("ax");
        editor.hands.key(Qt::Key_Z, Qt::ControlModifier);
        editor.settle();
        QVERIFY(editor.scene() == before && editor.history.canRedo() && !editor.window.isWindowModified());
        QCOMPARE(editor.document.selection().size(), count);
        QCOMPARE(editor.rows.rowCount({}), count);

        editor.hands.type("h");
        editor.trigger("file.saveAs");
        editor.chooseFile(editor.scratch / "yard.raystage");
        editor.settle();
        QVERIFY(!loadScene(editor.document.file()).scene.at(last).get(keys::node::visible));
        QVERIFY(!editor.window.isWindowModified());
    }

    void theHistoryListWaitsForACommand() {
        Yard editor;
        editor.trigger("window.historyDock");
        auto& list = editor.find<QListWidget>("history");
        editor.trigger("add.cone");
        editor.settle();
        editor.trigger("edit.selectAll");
        editor.trigger("edit.delete");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
        editor.settle();
        QVERIFY(editor.history.position() == 0 && editor.history.count() == 2);
        QCOMPARE(editor.rows.rowCount({}), count);
    }

    void fieldsSpeakForAllTargets() {
        Yard editor;
        editor.hands.type("a");
        QVERIFY(!editor.find<NumberBox>("rotation.z").value());
        QVERIFY(editor.find<NumberBox>("rotation.x").value() == 0.0 && editor.shows("rotation.reset"));
        editor.type("position.z", "4");
        editor.settle();
        QVERIFY(editor.heightOf(first) == 4 && editor.heightOf(last) == 4);
        QCOMPARE(editor.scene().at(last).get(position).y, 2 * 74);

        editor.showTab("Material");
        editor.choose("material", "Paint");
        editor.settle();
        QCOMPARE(editor.scene().at(last).get(keys::shape::materials), std::vector{paint});
        editor.find<NumberBox>("roughness");
        QCOMPARE(editor.history.count(), 2);
    }

    void theOutlinerShowsAndExtendsAScatteredSelection() {
        Yard editor;
        std::vector<Id> even;
        for (unsigned number = 0; number < count; number += 2)
            even.push_back(first + number);
        editor.document.select(even);
        const auto isMarked = [&](Id node) {
            return editor.outliner.selectionModel()->isSelected(editor.rows.indexOf(node));
        };
        QVERIFY(isMarked(first) && !isMarked(first + 1));
        editor.outliner.scrollToBottom();
        QTRY_VERIFY(isMarked(even.back()));
        editor.selectInOutliner("Box 5999", Qt::ControlModifier);
        editor.selectInOutliner("Box 5998", Qt::ControlModifier);
        even.back() = last;
        QCOMPARE(editor.document.selection(), even);
        editor.selectInOutliner("Box 5999");
        QCOMPARE(editor.document.selection(), std::vector{last});
    }

    void theMaterialTabRestsWhileItListsAnotherSelection() {
        Yard editor;
        editor.document.select({first});
        editor.showTab("Material");
        const auto& chooser = editor.find<QWidget>("material");
        editor.document.select({last});
        editor.window.findChild<MaterialPage*>()->refresh();
        QVERIFY(!chooser.isEnabled());
        QTRY_VERIFY(chooser.isEnabled());
    }

    void aSceneWithNoSampleCapHasNone() {
        Yard editor;
        editor.hands.viewport.setSampleCap(3);
        editor.load(twoBoxes());
        QCOMPARE(editor.hands.viewport.sampleCap(), 0);
    }

    void aBoxSelectsAndDeselects() {
        Yard editor;
        const QRect view = editor.hands.viewport.rect();
        editor.selectCorner();
        editor.settle();
        QCOMPARE_GT(editor.document.selection().size(), 10);
        editor.hands.drag(view.bottomLeft() + QPoint(2, -2), view.bottomLeft() + QPoint(14, -14));
        editor.settle();
        QVERIFY(editor.document.selection().empty() && editor.history.count() == 0);
    }
};

QTEST_MAIN(LargeSceneTest)
#include "large_scene_test.moc"
