// No command replaces a file that the user did not mean to lose.
#include "scenegraph/io/files.h"
#include "scenegraph/io/scene_file.h"
#include "tests/support/images.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <QProcess>

using namespace raystage;
namespace fs = std::filesystem;

class OverwritingTest : public QObject {
    Q_OBJECT

    Outcome run(const QString& call) { return runProgram("raystage", QProcess::splitCommand(call), scratch_->path()); }

    QString textOf(const char* file) const { return QString::fromStdString(readFile(*scratch_ / file)); }

    void verifyRefused(const QString& call, const char* kept, const char* message, int code = 2) {
        const std::string before = readFile(*scratch_ / kept);
        const QStringList files = scratch_->contents();
        const Outcome outcome = run(call);
        VERIFY_CONTAINS(outcome.messages, message);
        QCOMPARE(outcome.code, code);
        QCOMPARE(readFile(*scratch_ / kept), before);
        QCOMPARE(scratch_->contents(), files);
    }

    std::unique_ptr<Scratch> scratch_;

private slots:
    void init() {
        scratch_ = std::make_unique<Scratch>();
        writeImage(*scratch_ / "sail.png", {1, 1, {glm::vec4(1)}});
        scratch_->write("sail.mtl", "newmtl Cloth\nmap_Kd sail.png\n");
        scratch_->write("sail.obj", "mtllib sail.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Cloth\nf 1 2 3\n");
        scratch_->write("box.raystage", R"({"raystage": 1, "nodes": [{"type": "box", "name": "Box"}]})");
    }

    void aPictureDoesNotReplaceAnImageOfItsScene() {
        fs::create_symlink("sail.png", *scratch_ / "link.png");
        for (const QString call :
             {"sail.obj -o sail.png", "sail.obj -o {scene}.png", "sail.obj -o link.png",
              "sail.obj -o sail.png --set Cloth.base_color_map=", "box.raystage --environment sail.png -o ./sail.png"})
            verifyRefused("render --size 8x8 " + call, "sail.png", "the scene uses this image");
        QCOMPARE(run("render sail.obj --size 8x8 --piece 1/1 -o a.piece").code, 0);
        verifyRefused("merge a.piece -o sail.png", "sail.png", "the scene uses this image");
    }

    void onlyASceneReplacesItself() {
        for (const QString command : {"apply obj", "gpu-dump"})
            verifyRefused(command + " box.raystage -o ./box.raystage", "box.raystage", "is the input");
        for (const QString command : {"apply glb", "convert", "apply box"})
            verifyRefused(command + " sail.obj -o sail.obj", "sail.obj", "is the input");
        QCOMPARE(run("convert box.raystage -o box.raystage --set Box.name=Crate").code, 0);
        VERIFY_CONTAINS(textOf("box.raystage"), "Crate");
    }

    void anExportSparesAnotherModelsSideFiles() {
        fs::rename(*scratch_ / "sail.obj", *scratch_ / "sail_v1.obj");
        verifyRefused("convert sail_v1.obj -o sail.obj", "sail.mtl", "it would replace sail.mtl", 1);

        QCOMPARE(run("convert box.raystage -o out.obj").code, 0);
        QCOMPARE(run("convert sail_v1.obj -o out.obj").code, 0);
        VERIFY_CONTAINS(textOf("out.mtl"), "Cloth");
        fs::remove(*scratch_ / "out.obj");
        QCOMPARE(run("convert sail_v1.obj -o out.obj").code, 0);
    }

    void packingKeepsASceneThatIsInItsWay() {
        const std::string mine = readFile(*scratch_ / "box.raystage");
        scratch_->write("sail.raystage", mine);
        VERIFY_CONTAINS(run("pack sail.obj -o .").messages, "is now ./sail (earlier).raystage");
        QCOMPARE(readFile(*scratch_ / "sail (earlier).raystage"), mine);
        VERIFY_CONTAINS(textOf("sail.raystage"), "Cloth");

        const QStringList files = scratch_->contents();
        QCOMPARE(run("pack sail.obj -o .").messages, "");
        QCOMPARE(run("pack box.raystage -o .").messages, "");
        QCOMPARE(scratch_->contents(), files);
    }

    void imagesWhoseNamesAreNotUtf8AreToldApartAndPacked() {
        fs::rename(*scratch_ / "sail.png", *scratch_ / "caf\xe9.png");
        scratch_->write("sail.mtl", "newmtl Cloth\nmap_Kd caf\xe9.png\n");
        QCOMPARE(run("pack sail.obj -o job --strict").code, 0);
        fs::rename(*scratch_ / "caf\xe9.png", *scratch_ / "caf\xe8.png");
        QCOMPARE(run("render job/sail.raystage --size 8x8 --strict -o a.png").code, 0);
        VERIFY_CONTAINS(run("info sail.obj").messages, "is missing");
    }
};

QTEST_GUILESS_MAIN(OverwritingTest)
#include "overwriting_test.moc"
