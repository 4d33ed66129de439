#include "tests/gui/output/output_test.h"

#include "gui/output/final_render.h"
#include "gui/output/picture_view.h"
#include "gui/output/results.h"
#include "tests/support/scenes.h"

#include <QLabel>
#include <QListView>
#include <QRegularExpression>
#include <QSignalSpy>

using namespace raystage;

namespace {

PictureView& render(Editor& editor) {
    editor.trigger("render.start");
    editor.waitForRender();
    return editor.find<PictureView>();
}

QPoint placeOf(const PictureView& view, QPoint pixel) {
    return (view.area().topLeft() + (pixel + QPointF(0.5, 0.5)) * view.zoom() - QPointF(0.4, 0.4)).toPoint();
}

QString valuesAt(Editor& editor, QPoint pixel) {
    auto& view = editor.find<PictureView>();
    const QPointF place = placeOf(view, pixel);
    QMouseEvent move(QEvent::MouseMove, place, view.mapToGlobal(place), Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(&view, &move);
    return editor.find<QLabel>("pixelValues").text();
}

QImage save(Editor& editor, const std::string& name) {
    editor.trigger("render.save");
    editor.chooseFile(editor.scratch / name);
    editor.waitForJobs();
    return QImage((editor.scratch / name).c_str());
}

/// The mean difference between neighbours, in levels.
double grainOf(const QImage& picture) {
    double sum = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 1; x < picture.width(); ++x)
            sum += std::abs(qGray(picture.pixel(x, y)) - qGray(picture.pixel(x - 1, y)));
    return sum / (picture.width() * picture.height());
}

constexpr QPoint middle(16, 12);

} // namespace

void OutputTest::zoomsWithoutSmoothingAndTellsPixelValues() {
    Editor editor;
    loadBox(editor);
    PictureView& view = render(editor);
    QCOMPARE(valuesAt(editor, middle), "16, 12  ·  R 0.2500  G 0.0000  B 0.0000  A 1.0000  ·  #890000");

    const QPointF anchor = placeOf(view, {20, 8});
    QWheelEvent wheel(anchor, view.mapToGlobal(anchor), {}, {0, 5 * 120}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&view, &wheel);
    QCOMPARE(view.zoom(), 8);
    QCOMPARE_LT((placeOf(view, {20, 8}) - anchor).manhattanLength(), 16);
    const QPointF before = view.area().topLeft();
    QTest::mousePress(&view, Qt::MiddleButton, {}, {50, 50});
    QTest::mouseMove(&view, {63, 45});
    QTest::mouseRelease(&view, Qt::MiddleButton, {}, {63, 45});
    QCOMPARE(view.area().topLeft(), before + QPointF(13, -5));
    QCOMPARE(view.grab(view.area().toRect()).toImage().convertToFormat(QImage::Format_RGB32),
             view.picture().scaled(8 * 32, 8 * 24).convertToFormat(QImage::Format_RGB32));
    QVERIFY(valuesAt(editor, {0, 23}).startsWith("0, 23  ·  R 0.0000"));
    QCOMPARE(valuesAt(editor, {-1, 0}), "");

    view.setFocus();
    QTest::keyClick(&view, Qt::Key_Minus);
    QCOMPARE(render(editor).zoom(), 6);
    QTest::keyClick(&view, Qt::Key_Home);
    QCOMPARE(view.zoom(), 1);
}

void OutputTest::showsAndSavesPassesAndExposure() {
    Editor editor;
    loadBox(editor);
    const PictureView& view = render(editor);
    editor.type("renderExposure", "1");
    QTRY_COMPARE(view.picture().pixelColor(middle), QColor(188, 0, 0));
    QCOMPARE(save(editor, "bright.png").pixelColor(middle), QColor(188, 0, 0));
    editor.trigger("edit.undo");
    QTRY_COMPARE(view.picture().pixelColor(middle), QColor(137, 0, 0));

    editor.choose("renderPass", "Render all passes");
    editor.waitForRender();
    editor.choose("renderPass", "Depth");
    QTRY_VERIFY(valuesAt(editor, middle).contains("Z 3.5000"));
    editor.choose("renderPass", "Materials");
    QTRY_VERIFY(valuesAt(editor, middle).contains("Paint, 100%"));
    editor.choose("renderPass", "Normal");
    QTRY_VERIFY(valuesAt(editor, middle).contains("Z 1.0000"));
    const QColor up = save(editor, "normal.png").pixelColor(middle);
    QVERIFY(up.blue() == 255 && std::abs(up.red() - 128) <= 1);
}

void OutputTest::keepsAHistoryWithinItsBudget() {
    Editor editor;
    loadBox(editor);
    Results& results = *editor.window.findChild<Results*>();
    const PictureView& view = render(editor);
    results.history().setBudget(3 * results.current()->byteCount());
    editor.document.apply("Assign",
                          Edits{setTo(editor.named("Box").id, keys::shape::materials, {editor.named("Sky").id})});
    render(editor);
    save(editor, "second.png");
    const std::weak_ptr second = results.current();
    render(editor);
    render(editor);
    auto& strip = editor.find<QListView>("renderHistory");
    QCOMPARE(strip.model()->rowCount(), 3);
    QVERIFY2(second.expired(), "it is in a file, so it goes before the older one");

    clickRow(strip, 2);
    QTRY_COMPARE(view.picture().pixelColor(middle), QColor(137, 0, 0));
    QCOMPARE(save(editor, "first.png").pixelColor(middle), QColor(137, 0, 0));
    QTest::keyClick(&strip, Qt::Key_Left);
    QTRY_COMPARE(view.picture().pixelColor(middle), QColor(0, 0, 137));
    QTest::keyClick(&strip, Qt::Key_Delete);
    QTRY_COMPARE(view.picture().pixelColor(middle), QColor(137, 0, 0));
    QCOMPARE(strip.model()->rowCount(), 2);
}

void OutputTest::aCancelledRenderIsDenoised() {
    const auto grainAfterCancelling = [](int times) {
        Editor editor;
        loadBox(editor, {}, endless);
        // Light that is found only by chance leaves much noise.
        editor.document.replace(
            with(editor.scene(),
                 {"render.denoise=true", "render.strategy=surfaces", "render.clamp=0", "world.environment=studio",
                  "world.studio=rim", "Box.materials=", "Box.size=9,9,1", "render.width=160", "render.height=120"}),
            {});
        const auto* finalRender = editor.window.findChild<FinalRender*>();
        QObject::connect(
            finalRender, &FinalRender::previewed, &editor.window,
            [&] {
                for (int time = 0; time < times; ++time)
                    editor.window.findChild<QAction*>("render.cancel")->trigger();
            },
            Qt::SingleShotConnection);
        render(editor);
        const QString status = editor.find<QLabel>("renderStatus").text();
        VERIFY_CONTAINS(status, "cancelled");
        const double samples = QRegularExpression(R"((\d+) samples)").match(status).captured(1).toDouble();
        return std::pair(grainOf(save(editor, "part.png")), samples);
    };
    const auto [denoised, denoisedSamples] = grainAfterCancelling(1);
    const auto [noisy, noisySamples] = grainAfterCancelling(2);
    // The two may have stopped at different counts, and noise falls with the root of the count.
    QCOMPARE_LT(3 * denoised, noisy * std::sqrt(noisySamples / denoisedSamples));
}

void OutputTest::aFailedSaveOffersAnotherFolder() {
    Editor editor;
    loadBox(editor);
    render(editor);
    QVERIFY(save(editor, "gone/box.png").isNull());
    VERIFY_CONTAINS(editor.answer(QMessageBox::Retry), "gone/box.png");
    editor.scratch.write("here/box.png", "mine");
    pickFolder(editor, editor.scratch / "here");
    VERIFY_CONTAINS(editor.answer(QMessageBox::Yes), "already exists");
    editor.waitForJobs();
    QCOMPARE(QImage((editor.scratch / "here/box.png").c_str()).pixelColor(middle), QColor(137, 0, 0));
}

void OutputTest::picturesGoThroughTheImageFilters() {
    Editor editor;
    loadBox(editor, {},
            {"Paint.emission=50,0,0", R"(render.image_filters=[{"plugin": "bloom", "options": {"size": 30}}])"});
    const QPoint besideBox(24, 12);
    QCOMPARE_GT(render(editor).picture().pixelColor(besideBox).red(), 20);
    editor.trigger("queue.start");
    const std::filesystem::path file = editor.scratch / "renders/box_Top.png";
    QTRY_VERIFY(std::filesystem::exists(file));
    QCOMPARE_GT(QImage(file.c_str()).pixelColor(besideBox).red(), 20);

    // A missing plugin does not cost the picture.
    loadBox(editor, {}, {"Paint.emission=50,0,0", R"(render.image_filters=[{"plugin": "gone"}])"});
    QSignalSpy warnings(&editor.document, &Document::warned);
    QCOMPARE(render(editor).picture().pixelColor(besideBox).red(), 0);
    QVERIFY(std::ranges::any_of(warnings, [](const QVariantList& said) { return !said[0].value<Warnings>().empty(); }));
}

void OutputTest::closingAsksAboutPictures() {
    Editor editor;
    loadBox(editor);
    render(editor);
    QVERIFY(!editor.window.close());
    VERIFY_CONTAINS(editor.answer(QMessageBox::Cancel), "A rendered picture is not saved");
    editor.trigger("render.save");
    editor.chooseFile(editor.scratch / "kept.png");
    editor.waitForJobs();

    loadBox(editor, {}, endless);
    editor.trigger("render.start");
    QVERIFY(!editor.window.close());
    QCOMPARE(editor.answer(QMessageBox::Yes), "A render is under way. Close all the same?");
    QVERIFY(!editor.window.isVisible());
}
