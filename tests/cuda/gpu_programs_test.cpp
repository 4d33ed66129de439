#include "render/cuda/check/dump.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/scene_file.h"
#include "tests/cuda/showroom.h"
#include "tests/support/program.h"

#include <QProcess>

using namespace raystage;

/// `raystage devices`, `--device`, `gpu-dump` and raystage-gpu-check, with any card hidden from them.
class GpuProgramsTest : public QObject {
    Q_OBJECT

    /// Its exit code, a space, and all that it printed.
    QString run(const QString& command) {
        QStringList words = QProcess::splitCommand(command);
        const QString program = words.takeFirst();
        qputenv("CUDA_VISIBLE_DEVICES", "-1");
        const auto [code, output, messages] = runProgram(program, words, scratch_.path());
        return QString("%1 ").arg(code) + messages + output;
    }

    Scratch scratch_;
    Swatches swatches_;

private slots:
    void initTestCase() {
        const QString maps = "Paint.base_color_map=@byte.png Paint.normal_map=@word.png Metal.alpha_map=@float.exr";
        saveScene(with(showroom(), swatches_.changes(maps)), scratch_ / "room.raystage");
    }

    void aMissingCardIsExplained() {
        const QString listing = run("raystage devices");
        QVERIFY2(listing.startsWith("0 cpu: "), qPrintable(listing));
        const QString reason = listing.section("cuda: not available: ", 1).section('\n', 0, 0);
        VERIFY_CONTAINS(reason, MISSING_PIECE);
        QCOMPARE(run("raystage render room.raystage -o out.png --device cuda"),
                 "1 raystage: --device cuda: " + reason + "\n");
        QVERIFY(!exists(scratch_ / "out.png"));
    }

    void autoChoosesTheCpu() {
        VERIFY_CONTAINS(run("raystage devices"), "auto: chooses cpu");
        const QString outcome = run("raystage render room.raystage -o auto.exr --device auto");
        QVERIFY2(outcome.startsWith("0 ") && !outcome.contains("GPU"), qPrintable(outcome));
    }

    void aDumpRendersToItsOwnPicture() {
        for (const QString mode : {"path", "whitted", "solid"}) {
            QCOMPARE(run("raystage gpu-dump room.raystage -o room.dump --mode " + mode), "0 ");
            const QString report = run("raystage-gpu-check --host room.dump room.pfm");
            QVERIFY2(report.startsWith("0 ") && report.endsWith("\npassed\n"), qPrintable(report));
            QCOMPARE_GE(report.section("speed: ", 1).section(' ', 0, 0).toInt(), 54 * 36 * 4);
        }
        run("raystage render room.raystage -o solid.exr --mode solid");
        const Picture written = readImage(scratch_ / "room.pfm");
        COMPARE_NEAR(driftBetween(written.pixels, readImage(scratch_ / "solid.exr").pixels), 0, mostDrift);
    }

    void aDumpHoldsItsSurvey() {
        saveScene(causticStage(), scratch_ / "stage.raystage");
        QCOMPARE(run("raystage gpu-dump stage.raystage -o stage.dump"), "0 ");
        VERIFY_CONTAINS(run("raystage-gpu-check --host stage.dump"), "\npassed\n");
    }

    void aWrongPictureOrDumpFails() {
        QCOMPARE(run("raystage gpu-dump room.raystage -o room.dump --samples 1"), "0 ");
        const std::string bytes = readFile(scratch_ / "room.dump");
        cuda::Dump dump(bytes);
        for (kernel::Float3& pixel : dump.picture)
            pixel = pixel * 1.02f;
        scratch_.write("bright.dump", dump.encode());
        scratch_.write("cut.dump", bytes.substr(0, bytes.size() / 2));
        for (const auto& [arguments, outcome] : {std::pair("--host bright.dump", "^1 .*CPU: 1.9.*\nfailed\n"),
                                                 {"--host cut.dump", "^1 .*cut.dump: .*cut short"},
                                                 {"--host room.raystage", "^1 .*room.raystage: this is not"},
                                                 {"--host gone.dump", "^1 .*gone.dump: cannot be read"},
                                                 {"room.dump", "^1 .*" MISSING_PIECE},
                                                 {"--fast room.dump", "^2 usage"}})
            VERIFY_CONTAINS(run(QString("raystage-gpu-check ") + arguments),
                            QRegularExpression(outcome, QRegularExpression::DotMatchesEverythingOption));
    }
};

QTEST_GUILESS_MAIN(GpuProgramsTest)
#include "gpu_programs_test.moc"
