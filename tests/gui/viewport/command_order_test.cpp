#include "tests/gui/viewport/yard.h"

#include "gui/output/final_render.h"

#include <future>

using namespace raystage;
using namespace raystage::yard;

namespace {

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

/// What is asked for while an edit has yet to land keeps its place behind it.
class CommandOrderTest : public QObject {
    Q_OBJECT

private slots:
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
};

QTEST_MAIN(CommandOrderTest)
#include "command_order_test.moc"
