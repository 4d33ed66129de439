#include "tests/gui/editor.h"

#include "gui/properties/number_box.h"
#include "gui/properties/quantity.h"
#include "render/image/view_transform.h"
#include "tests/support/models.h"
#include "tests/support/scenes.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QWindow>

using namespace raystage;

namespace {

constexpr Id cup{3}, pot{4}, paint{5};

struct Table : Editor {
    Table() {
        load({boxAt(cup, "Cup", {}), boxAt(pot, "Pot", {2, 0, 0}), setTo(pot, keys::node::rotation, {0, 0, 30}),
              Add{Entity(Kind::Material, paint).set(keys::material::baseColor, {0.1234, 0.5, 0.9})},
              setTo(cup, keys::shape::materials, {paint})});
        selectInOutliner("Cup");
    }

    /// Presses a field and moves to each distance to the right. The events go through the window, as a user's do.
    void scrub(const QString& field, const std::vector<int>& distances, Qt::KeyboardModifiers modifiers = {}) {
        auto& box = find<NumberBox>(field);
        pointer = box.mapTo(&window, box.rect().center());
        QTest::mousePress(window.windowHandle(), Qt::LeftButton, modifiers, pointer);
        const QPoint start = pointer;
        for (const int distance : distances) {
            pointer = start + QPoint(distance, 0);
            QTest::mouseEvent(QTest::MouseMove, window.windowHandle(), Qt::NoButton, modifiers, pointer);
            QCoreApplication::processEvents();
        }
    }

    void release() { QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, pointer); }
    double turnOf(Id node) const { return scene().at(node).get(keys::node::rotation).z; }

    QPoint pointer;
};

} // namespace

/// The property editor's fields.
class FieldsTest : public QObject {
    Q_OBJECT

private slots:
    void readsUnitsAndSums() {
        QCOMPARE(parseQuantity("7 cm", "m"), 0.07);
        QCOMPARE(parseQuantity("2ft + 3in", "m").value_or(0), 0.6858);
        QCOMPARE(parseQuantity("-1,5", "m"), -1.5);
        QCOMPARE(parseQuantity("5 cm", "mm"), 50);
        QCOMPARE(parseQuantity("360/(2+6) - 2*3", "°"), 39);
        QCOMPARE(parseQuantity("1e-3 kW", "W"), 1);
        QCOMPARE(parseQuantity("3 W/m²", "W/m²"), 3);
        QCOMPARE(parseQuantity("2 min", "s"), 120);
        QCOMPARE(parseQuantity("25%", ""), 0.25);
        for (const QString& text :
             QStringList{"", "5 kg", "5 s", "1/0", "(1", "2*", "nan", "1e999", QString(9999, '(')})
            QVERIFY2(!parseQuantity(text, "m"), qPrintable(text));
    }

    void tinyLengthsHaveNoExponent() {
        Table editor;
        editor.document.apply("Move", {setTo(cup, keys::node::position, {4.5454e-5, 0, 0})});
        QTRY_COMPARE(editor.find<NumberBox>("position.x").text(), "0.00004545 m");
    }

    void aClickTypesAndADragScrubs() {
        Table editor;
        editor.scrub("position.x", {1});
        editor.release();
        QTest::keyClicks(QApplication::focusWidget(), "5 cm");
        editor.scrub("rotation.z", {10, 20, 40});
        QCOMPARE(editor.scene().at(cup).get(keys::node::position).x, 0.05);
        QCOMPARE(editor.turnOf(cup), 20);
        editor.release();
        QCOMPARE(editor.document.history().count(), 2);
        QVERIFY(!editor.find<NumberBox>("rotation.z").hasFocus());

        editor.scrub("rotation.z", {-20}, Qt::ShiftModifier);
        editor.release();
        QCOMPARE(editor.turnOf(cup), 19);
        editor.scrub("rotation.z", {18}, Qt::ControlModifier);
        editor.release();
        QCOMPARE(editor.turnOf(cup), 30);
        QCOMPARE(editor.document.history().count(), 4);
    }

    void aDragThatComesToNothingLeavesNoStep() {
        Table editor;
        editor.scrub("rotation.z", {30, 0});
        editor.release();
        editor.scrub("rotation.z", {30});
        QCOMPARE(editor.turnOf(cup), 15);
        QTest::keyClick(editor.window.windowHandle(), Qt::Key_Escape);
        editor.release();
        QCOMPARE(editor.document.history().count(), 0);
        QVERIFY(!editor.document.isModified());
    }

    void aDragStopsAtALimitAndTurnsBackAtOnce() {
        Table editor;
        editor.showTab("Material");
        editor.scrub("metallic", {-200, -180});
        editor.release();
        QCOMPARE(editor.scene().at(paint).get(keys::material::metallic), 0.1);
    }

    void aDragShiftsMixedValuesAlike() {
        Table editor;
        editor.selectInOutliner("Pot", Qt::ControlModifier);
        editor.scrub("rotation.z", {10, 20});
        editor.release();
        QCOMPARE(editor.turnOf(cup), 10);
        QCOMPARE(editor.turnOf(pot), 40);
        QCOMPARE(editor.document.history().count(), 1);
    }

    void coloursAreTypedInHex() {
        Table editor;
        editor.showTab("Material");
        const auto color = [&] { return editor.scene().at(paint).get(keys::material::baseColor); };
        const QString shown = editor.find<QLineEdit>("base_color.hex").text();
        QCOMPARE(shown, "#62bcf3");
        for (const QString& harmless : {shown, QString("#12"), QString("nonsense")})
            editor.type("base_color.hex", harmless);
        QTest::keyClicks(&editor.find<QLineEdit>("base_color.hex"), "77");
        QTest::keyClick(&editor.find<QLineEdit>("base_color.hex"), Qt::Key_Escape);
        QCOMPARE(editor.find<QLineEdit>("base_color.hex").text(), shown);
        QVERIFY(!editor.document.isModified());

        editor.type("base_color.hex", "F08");
        COMPARE_NEAR(distance(color(), glm::dvec3(1, 0, 0.2462)), 0, 1e-4);
        editor.type("base_color.hex", "white");
        QCOMPARE(color(), glm::dvec3(1));
        editor.click("base_color.reset");
        QVERIFY(!editor.scene().at(paint).given(keys::material::baseColor));
    }

    void aSlotTakesADroppedImageAndShowsIt() {
        Table editor;
        editor.showTab("Material");
        const auto write = [&](const char* name, const QColor& color) {
            QImage image(64, 64, QImage::Format_RGB32);
            image.fill(color);
            QVERIFY(image.save((editor.scratch / name).c_str()));
            return editor.scratch / name;
        };
        const auto thumbnail = [&] {
            return editor.find<QPushButton>("base_color_map").icon().pixmap(16).toImage().pixelColor(8, 8);
        };
        Editor::dropFiles(editor.find<QWidget>("base_color_map.add"), {write("a.png", {200, 100, 0})});
        QTRY_COMPARE(thumbnail(), QColor(200, 100, 0));
        Editor::dropFiles(editor.find<QWidget>("base_color_map"), {write("b.png", {0, 50, 250})});
        QTRY_COMPARE(thumbnail(), QColor(0, 50, 250));
        QCOMPARE(editor.scene().at(paint).get(keys::material::baseColorMap.image),
                 ImageSource::linked(editor.scratch / "b.png"));

        Editor::dropFiles(editor.find<QWidget>("base_color_map"), {writeFbxModel(editor.scratch)});
        editor.waitForJobs();
        QCOMPARE(editor.named("Crate").kind, Kind::Mesh);
    }

    void tooltipsComeFromTheSchema() {
        Table editor;
        editor.showTab("Material");
        const QString tip = editor.find<NumberBox>("roughness").parentWidget()->toolTip();
        VERIFY_CONTAINS(tip, QString::fromUtf8(keys::material::roughness.help).toHtmlEscaped());
        VERIFY_CONTAINS(tip, "from 0 to 1");
    }

    void offersTheOcioViews() {
        Table editor;
        editor.showTab("Render");
        editor.choose("view_transform", "OCIO");
        const std::string last = ocioViews().back();
        QTRY_VERIFY(editor.find<QComboBox>("ocio_view").findText(last.c_str()) > 0);
        editor.choose("ocio_view", last.c_str());
        QCOMPARE(editor.scene().render().get(keys::render::ocioView), last);
    }
};

QTEST_MAIN(FieldsTest)
#include "fields_test.moc"
