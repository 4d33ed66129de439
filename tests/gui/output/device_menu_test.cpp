#include "gui/common/render_device.h"
#include "gui/common/user_settings.h"
#include "tests/gui/editor.h"
#include "tests/support/scenes.h"

using namespace raystage;

/// With any card hidden.
class DeviceMenuTest : public QObject {
    Q_OBJECT

    static bool isMarked(const Editor& editor, const QString& device) {
        return editor.window.findChild<QAction*>("render.device." + device)->isChecked();
    }

private slots:
    void initTestCase() { qputenv("CUDA_VISIBLE_DEVICES", "-1"); }

    void aMissingCardIsRefusedWithTheReason() {
        Editor editor;
        QVERIFY(isMarked(editor, "auto"));
        editor.trigger("render.device.cpu");
        editor.waitForJobs();
        QCOMPARE(userSettings().value("render/device"), "cpu");

        editor.trigger("render.device.cuda");
        editor.waitForJobs();
        VERIFY_CONTAINS(editor.answer(QMessageBox::Ok), errorOf([] { describeDevice("cuda"); }));
        QVERIFY(isMarked(editor, "cpu") && !isMarked(editor, "cuda"));
        QVERIFY(!editor.viewport().request().driver);
    }

    void theCpuStandsInForACardThatHasGone() {
        Editor editor;
        editor.load({boxAt(Id(10), "Box", {0, 0, 0})});
        editor.waitForViewport();
        int takeovers = 0;
        connect(&editor.document, &Document::warned, this, [&](const Warnings& warnings) {
            for (const std::string& warning : warnings)
                takeovers += warning.starts_with("the CPU took over from the GPU: ");
        });
        RenderDevice::instance().choose("cuda");
        QVERIFY(isMarked(editor, "cuda"));
        editor.waitForViewport();
        QCOMPARE(takeovers, 1);
        editor.trigger("render.start");
        editor.waitForRender();
        QCOMPARE(takeovers, 2);
    }
};

QTEST_MAIN(DeviceMenuTest)
#include "device_menu_test.moc"
