#include "tests/gui/viewport/hands.h"

#include "gui/outliner/outliner.h"
#include "gui/output/final_render.h"
#include "gui/properties/material_page.h"
#include "gui/properties/number_box.h"
#include "scenegraph/io/scene_file.h"

#include <QListWidget>

#include <future>

using namespace raystage;
using keys::node::position;

namespace {

constexpr unsigned count = 6000;
constexpr Id first{10}, last = first + (count - 1), paint{3};

/// So many boxes in a square that whatever touches all of them goes to a worker. Only the last is turned.
Edits manyBoxes() {
    Edits edits{Add{Entity(Kind::Material, paint).set(keys::name, "Paint")}};
    for (unsigned number = 0; number < count; ++number) {
        const unsigned row = number / 80;
        edits.emplace_back(boxAt(first + number, fmt::format("Box {}", number), {2 * (number % 80), 2 * row, 0}));
    }
    edits.emplace_back(setTo(last, keys::node::rotation, {0, 0, 30}));
    return edits;
}

struct Yard : Editor {
    Hands hands{*this, manyBoxes()};
    Outliner& outliner = find<Outliner>();
    OutlinerModel& rows = *outliner.findChild<OutlinerModel*>();
    History& history = document.history();

    Yard() { settle(); }

    void settle() {
        waitForJobs();
        QTRY_VERIFY_WITH_TIMEOUT(!rows.isListing(), patience);
    }

    double heightOf(Id node) const { return scene().at(node).get(position).z; }
    bool isVisible(Id node) const { return scene().at(node).get(keys::node::visible); }

    void selectCorner() const {
        const QRect view = hands.viewport.rect();
        hands.drag(view.bottomLeft() + QPoint(2, -2), view.center());
    }
};

/// Keeps all that is asked for from landing for as long as it lives, however fast the machine is.
class Holdup {
public:
    explicit Holdup(Document& document, const Edits& edits = {}) {
        const auto plan = [edits, over = release_.get_future().share()](const Scene&) {
            over.wait();
            return edits;
        };
        document.applyInBackground("Slow", plan, [](const Scene&) {});
    }

private:
    std::promise<void> release_;
};

} // namespace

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
        QTRY_VERIFY_WITH_TIMEOUT(isMarked(even.back()), Editor::patience);
        editor.selectInOutliner("Box 5999", Qt::ControlModifier);
        editor.selectInOutliner("Box 5998", Qt::ControlModifier);
        even.back() = last;
        QCOMPARE(editor.document.selection(), even);
        editor.selectInOutliner("Box 5999");
        QCOMPARE(editor.document.selection(), std::vector{last});
    }

    void commandsWorkOnTheSelectionThatTheyFollow() {
        Yard editor;
        editor.selectCorner();
        editor.settle();
        const std::vector<Id> corner = editor.document.selection();
        QVERIFY(corner.size() > 10 && corner.back() != last);
        for (const std::vector<Id>& before : {std::vector{last}, std::vector<Id>()}) {
            editor.document.select(before);
            editor.hands.settle();
            {
                const Holdup holdup(editor.document);
                editor.selectCorner();
                editor.hands.key(Qt::Key_Delete);
            }
            editor.settle();
            QVERIFY(editor.scene().find(last) && !editor.scene().find(corner.front()));
            QCOMPARE(editor.scene().all(Kind::Box).size(), count - corner.size());
            editor.hands.key(Qt::Key_Z, Qt::ControlModifier);
        }
    }

    void aMoveTakesWhatWasAddedAndALaterClickStands() {
        Yard editor;
        editor.selectInOutliner("Box 1");
        editor.hands.viewport.setFocus();
        const Id copy = editor.scene().nextId();
        {
            const Holdup holdup(editor.document);
            editor.trigger("object.duplicateLinked");
            editor.hands.type("gz5\r");
            editor.selectInOutliner("Box 2");
        }
        editor.settle();
        QVERIFY(editor.heightOf(copy) == 5 && editor.heightOf(first + 1) == 0);
        QCOMPARE(editor.document.selection(), std::vector{first + 2});
    }

    void undoKeepsItsPlace() {
        Yard editor;
        editor.document.select({first});
        {
            const Holdup holdup(editor.document);
            editor.hands.key(Qt::Key_Delete);
            editor.hands.key(Qt::Key_Z, Qt::ControlModifier);
            editor.hands.key(Qt::Key_D, Qt::AltModifier);
        }
        editor.settle();
        QVERIFY(editor.scene().find(first));
        QCOMPARE(editor.scene().all(Kind::Box).size(), count + 1);
        QCOMPARE(editor.history.count(), 1);
    }

    void cancellingDropsWhatCountedOnTheEditButNotSaving() {
        Yard editor;
        editor.document.select({first});
        editor.hands.type("h");
        editor.settle();
        {
            const Holdup holdup(editor.document, {Remove{last}});
            editor.hands.key(Qt::Key_Z, Qt::ControlModifier);
            editor.document.save(editor.scratch / "yard.raystage", [] {});
            editor.click("cancelJob");
        }
        editor.settle();
        QVERIFY(editor.scene().find(last) && !editor.isVisible(first));
        QCOMPARE(editor.document.file(), editor.scratch / "yard.raystage");
    }

    void aSmallEditDoesNotOvertake() {
        Yard editor;
        editor.document.select({first});
        {
            const Holdup holdup(editor.document, {setTo(first, position, {0, 0, 1})});
            editor.type("position.z", "2");
        }
        editor.settle();
        QCOMPARE(editor.heightOf(first), 2);
        QCOMPARE(editor.history.nameOf(0), "Slow");
    }

    void isolatingTwiceEndsTheIsolation() {
        Yard editor;
        editor.document.select({first});
        {
            const Holdup holdup(editor.document);
            editor.hands.type("//");
        }
        editor.settle();
        QVERIFY(editor.isVisible(last));
        QCOMPARE(editor.history.undoText(), "End Isolation");
    }

    void renderingWaitsForACommand() {
        Yard editor;
        editor.document.select({first});
        std::optional<bool> sawIt;
        connect(editor.window.findChild<FinalRender*>(), &FinalRender::started, this,
                [&] { sawIt = editor.isVisible(first); });
        {
            const Holdup holdup(editor.document);
            editor.hands.type("h");
            editor.hands.key(Qt::Key_F12);
        }
        editor.settle();
        QVERIFY(sawIt == false);
        editor.waitForRender();
    }

    void cutAndPasteKeepTheirPlaces() {
        Yard editor;
        editor.document.select({first});
        {
            const Holdup holdup(editor.document, {setTo(first, position, {0, 0, 7})});
            editor.hands.key(Qt::Key_X, Qt::ControlModifier);
            editor.hands.key(Qt::Key_V, Qt::ControlModifier);
            editor.hands.type("h");
        }
        editor.settle();
        const Id pasted = editor.document.selection().at(0);
        QVERIFY(!editor.scene().find(first) && editor.heightOf(pasted) == 7 && !editor.isVisible(pasted));
    }

    void aCancelledCutDeletesNothing() {
        Yard editor;
        editor.document.select({first});
        editor.window.findChild<QAction*>("edit.cut")->trigger();
        editor.document.jobs().cancelShown();
        editor.settle();
        QVERIFY(editor.scene().find(first) && editor.history.count() == 0);
    }

    void theMaterialTabRestsWhileItListsAnotherSelection() {
        Yard editor;
        editor.document.select({first});
        editor.showTab("Material");
        const auto& chooser = editor.find<QWidget>("material");
        editor.document.select({last});
        editor.window.findChild<MaterialPage*>()->refresh();
        QVERIFY(!chooser.isEnabled());
        QTRY_VERIFY_WITH_TIMEOUT(chooser.isEnabled(), Editor::patience);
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
