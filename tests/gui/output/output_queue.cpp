#include "tests/gui/output/output_test.h"

#include "gui/output/render_queue.h"
#include "gui/output/results.h"
#include "scenegraph/io/files.h"
#include "tests/support/scenes.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTreeView>

using namespace raystage;
namespace fs = std::filesystem;

namespace {

using State = QueueItem::State;

RenderQueue& queueOf(Editor& editor) {
    return *editor.window.findChild<RenderQueue*>();
}

void waitForStates(Editor& editor, const std::vector<State>& wanted) {
    QTRY_VERIFY2(std::ranges::equal(queueOf(editor).items(), wanted, {}, &QueueItem::state),
                 qPrintable(queueOf(editor).summary()));
}

QColor middleOf(const fs::path& file) {
    return QImage(file.c_str()).pixelColor(16, 12);
}

} // namespace

void OutputTest::rendersCamerasTimesVariantsFromASnapshot() {
    Editor editor;
    const QAbstractItemModelTester tester(&queueOf(editor));
    loadBox(editor, redAndBlue);
    QObject::connect(&queueOf(editor), &QAbstractItemModel::rowsInserted, &editor.window,
                     [&] { editor.document.apply("Delete", Edits{Remove{editor.named("Box").id}}); });
    QTest::keyClick(&editor.window, Qt::Key_F12, Qt::ControlModifier);
    waitForStates(editor, {State::Done, State::Done, State::Done, State::Done});
    QVERIFY(editor.scene().all(Kind::Box).empty());
    const fs::path folder = editor.scratch / "renders";
    QCOMPARE(middleOf(folder / "box_Top_Red.png"), QColor(137, 0, 0));
    QCOMPARE(middleOf(folder / "box_Top_Blue.png"), QColor(0, 0, 137));
    QCOMPARE(middleOf(folder / "box_Away_Blue.png"), QColor(0, 0, 0));
    QCOMPARE(editor.find<QLabel>("queueStatus").text(), "4 of 4 written");

    auto& table = editor.find<QTreeView>("queue");
    clickRow(table, 0);
    QTest::keyClick(&table, Qt::Key_Return);
    VERIFY_CONTAINS(editor.find<QLabel>("renderStatus").text(), "box_Top_Red.png");
    editor.trigger("queue.clear");
    QCOMPARE(table.model()->rowCount(), 0);
}

void OutputTest::setsUpATurntable() {
    Editor editor;
    loadBox(editor, redAndBlue);
    QTest::keyClick(&editor.window, Qt::Key_F12, Qt::ShiftModifier);
    auto& plan = editor.find<QLabel>("queuePlan");
    QTRY_COMPARE(plan.text(), "4 pictures, from box_Top_Red.png");
    QMenu* cameras = editor.find<QPushButton>("queue_skipped_cameras").menu();
    cameras->popup({});
    clickRow(editor.find<QListWidget>("queueChecklist"), 1);
    cameras->close();
    editor.window.activateWindow();
    editor.choose("turntable", "Turn the selection");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Ok), "Select the objects");
    editor.selectInOutliner("Box");
    editor.choose("turntable", "Turn the selection");
    editor.type("turntable_frames", "8");
    editor.type("queue_frames", "2-9");
    QTRY_VERIFY(plan.text().contains("there is no frame 9"));
    editor.type("queue_frames", "1-2");
    editor.type("queue_pattern", "../{frame}.png");
    QTRY_VERIFY(plan.text().contains("must stay inside"));
    editor.trigger("queue.start");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Ok), "must stay inside");
    editor.type("queue_pattern", "{variant}/{frame}.png");
    editor.type("queue_folder", "spin");
    QTRY_COMPARE(plan.text(), "4 pictures, from Red/0001.png");

    editor.trigger("queue.start");
    waitForStates(editor, {State::Done, State::Done, State::Done, State::Done});
    // Seen from above, the box's corner comes to point sideways.
    QCOMPARE(QImage((editor.scratch / "spin/Red/0001.png").c_str()).pixelColor(23, 12).red(), 0);
    QCOMPARE(QImage((editor.scratch / "spin/Red/0002.png").c_str()).pixelColor(23, 12).red(), 137);
    editor.trigger("edit.undo");
    QCOMPARE(editor.scene().render().get(keys::queue::folder), "renders");
}

void OutputTest::overwritesNothingUnasked() {
    Editor editor;
    loadBox(editor);
    const fs::path first = editor.scratch.write("renders/box_Top.png", "mine"),
                   second = editor.scratch / "renders/box_Away.png";
    editor.trigger("queue.start");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "box_Top.png already exists");
    QVERIFY(queueOf(editor).items().empty());

    const auto intrude =
        QObject::connect(&queueOf(editor), &RenderQueue::rendered, [&] { writeAtomically(second, "new"); });
    editor.trigger("queue.start");
    editor.answer(QMessageBox::No);
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "has appeared since");
    waitForStates(editor, {State::Skipped, State::Unwritten});
    QVERIFY(readFile(first) == "mine" && readFile(second) == "new");

    QObject::disconnect(intrude);
    editor.trigger("queue.retry");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Yes), "2 of the files");
    waitForStates(editor, {State::Done, State::Done});
    QCOMPARE(middleOf(first), QColor(137, 0, 0));
}

void OutputTest::sparesAnImageOfTheScene() {
    Editor editor;
    const fs::path texture = editor.scratch.write("renders/box_Top.png", "mine");
    loadBox(editor, {}, {"Sky.base_color_map=" + texture.string()});
    editor.trigger("queue.start");
    editor.answer(QMessageBox::Yes);
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "the scene uses this image");

    editor.trigger("render.start");
    editor.waitForRender();
    editor.trigger("render.save");
    editor.chooseFile(texture);
    editor.answer(QMessageBox::Yes);
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "the scene uses this image");
    QCOMPARE(readFile(texture), "mine");
}

void OutputTest::asksBeforeWritingOutsideTheScenesFolder() {
    Editor editor;
    const Scratch elsewhere;
    loadBox(editor, {}, {"render.queue_folder=" + elsewhere.path().string()});
    editor.trigger("queue.start");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), elsewhere.path().c_str());
    QVERIFY(queueOf(editor).items().empty());
    editor.trigger("queue.start");
    editor.answer(QMessageBox::Yes);
    waitForStates(editor, {State::Done, State::Done});
    QCOMPARE(elsewhere.contents().size(), 2);

    // An unsaved scene has no folder of its own.
    editor.document.replace(with(editor.scene(), {"render.queue_folder=renders"}), {});
    editor.trigger("queue.start");
    pickFolder(editor, elsewhere / "new");
    waitForStates(editor, {State::Done, State::Done, State::Done, State::Done});
    QVERIFY(fs::exists(elsewhere / "new/Untitled_Top.png"));
}

void OutputTest::aFailedWriteHoldsTheQueueAndKeepsThePicture() {
    Editor editor;
    loadBox(editor);
    int renders = 0;
    QObject::connect(&queueOf(editor), &RenderQueue::rendered, [&] {
        if (renders++ > 0)
            return;
        fs::remove(editor.scratch / "renders");
        editor.scratch.write("renders", "a file where the folder was");
    });
    editor.trigger("queue.start");
    waitForStates(editor, {State::Unwritten, State::Waiting});
    VERIFY_CONTAINS(editor.answer(QMessageBox::Retry), "renders");
    pickFolder(editor, editor.scratch / "other");
    waitForStates(editor, {State::Done, State::Done});
    QCOMPARE(renders, 2);
    QCOMPARE(middleOf(editor.scratch / "other/box_Top.png"), QColor(137, 0, 0));
}

void OutputTest::cancelsAndRetriesWhileEditingGoesOn() {
    Editor editor;
    loadBox(editor, {}, endless);
    editor.trigger("queue.start");
    auto& table = editor.find<QTreeView>("queue");
    const auto waitForSamples = [&](int row) {
        const QRegularExpression some("^[1-9].* samples");
        QTRY_VERIFY(table.model()->index(row, 1).data().toString().contains(some));
    };
    waitForSamples(0);
    editor.trigger("add.sphere");
    editor.waitForViewport();
    editor.window.close();
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "has not finished");
    editor.window.close();
    editor.answer(QMessageBox::Yes);
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "has changes that are not saved");
    waitForStates(editor, {State::Rendering, State::Waiting});
    editor.trigger("queue.start");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "are in the queue");

    clickRow(table, 0);
    QTest::keyClick(&table, Qt::Key_Delete);
    waitForStates(editor, {State::Cancelled, State::Rendering});
    QVERIFY(editor.window.findChild<Results*>()->current()->wasCancelled);
    editor.trigger("queue.retry");
    waitForStates(editor, {State::Waiting, State::Rendering});
    clickRow(table, 0, Qt::ControlModifier);
    editor.trigger("queue.cancel");
    waitForStates(editor, {State::Cancelled, State::Cancelled});
    QCOMPARE(editor.scratch.contents(), QStringList{"renders"});
}

void OutputTest::aMissingFilterFailsTheJob() {
    Editor editor;
    loadBox(editor, {}, {R"(render.image_filters=[{"plugin": "gone"}])"});
    editor.trigger("queue.start");
    waitForStates(editor, {State::Failed, State::Failed});
    VERIFY_CONTAINS(queueOf(editor).items().front()->note, "gone");
    QCOMPARE(editor.scratch.contents().filter(".png"), QStringList());
}
