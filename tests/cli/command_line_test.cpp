#include "scenegraph/io/files.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/reimport.h"
#include "tests/support/images.h"
#include "tests/support/models.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace raystage;

class CommandLineTest : public QObject {
    Q_OBJECT

    Outcome run(const QString& arguments, const std::function<void()>& inChild = {}) {
        return runProgram("raystage", QProcess::splitCommand(arguments), scratch_->path(), inChild);
    }

    StoredImage render(const QString& arguments) {
        if (const Outcome outcome = run("render --size 48x32 --samples 8 -o out.exr " + arguments); outcome.code != 0)
            throw Error("{}", outcome.messages.toStdString());
        return readImage(*scratch_ / "out.exr");
    }

    std::unique_ptr<Scratch> scratch_;

private slots:
    void initTestCase() {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            qunsetenv(name);
        qputenv("LC_ALL", "C");
    }

    void init() {
        scratch_ = std::make_unique<Scratch>();
        writeFbxModel(*scratch_);
        scratch_->write("two.raystage", R"({"raystage": 1, "materials": [{"name": "M", "emission": [1, 0, 0]}],
            "nodes": [{"type": "box", "materials": ["M"]}, {"type": "camera", "name": "Near", "position": [0, 0, 1]},
                      {"type": "camera", "name": "Looks away", "position": [9, 0, 1]}]})");
        scratch_->write("mug.raystage", R"({"raystage": 1,
            "render": {"width": 16, "height": 16, "samples": 1, "denoise": false, "filter": "box",
                       "queue_skipped_variants": ["None"]},
            "world": {"environment": "none"},
            "materials": [{"name": "R", "emission": [1, 0, 0]}, {"name": "B", "emission": [0, 0, 1]}],
            "nodes": [{"type": "box", "name": "Mug", "size": [4, 0.5, 0.5]},
                      {"type": "camera", "name": "Top", "position": [0, 0, 4]},
                      {"type": "camera", "name": "../Away", "position": [20, 0, 4]}],
            "variants": [{"name": "Red", "objects": ["Mug"], "materials": ["R"]},
                         {"name": "Blue", "objects": ["Mug"], "materials": ["B"]}, {"name": "None", "hide": ["Mug"]}]})");
    }

    void aBareModelIsGroundedFramedAndLit() {
        const Outcome outcome = run("render crate.fbx -o crate.png --size 96x54 --samples 32");
        QCOMPARE(outcome.code, 0);
        QCOMPARE(outcome.messages, "");
        VERIFY_CONTAINS(outcome.output, "crate.png: 96x54, 32 samples");
        const StoredImage image = readImage(*scratch_ / "crate.png");
        QCOMPARE_GT(pixelAt(image, 0, 0).g, 0.98);
        const glm::vec4 middle = pixelAt(image, 48, 27);
        COMPARE_NEAR(std::max({middle.r, middle.g, middle.b}), 0.7, 0.29);

        const StoredImage clear = render("crate.fbx --transparent");
        QCOMPARE_LT(pixelAt(clear, 0, 0).a, 0.02);
        QCOMPARE(pixelAt(clear, 24, 16).a, 1);
        const auto isShadow = [](glm::vec4 pixel) { return pixel.a > 0.2 && pixel.r + pixel.g + pixel.b == 0; };
        QCOMPARE_GT(std::ranges::count_if(clear.pixels, isShadow), 10);
    }

    void eachFlagChangesThePicture() {
        const std::vector<glm::vec4> usual = render("crate.fbx").pixels;
        QVERIFY(render("crate.fbx --mode path --device cpu --threads 1 --noise-threshold 0 --clamp 0").pixels == usual);
        for (const char* flag :
             {"--mode solid", "--mode whitted", "--no-denoise", "--environment sky", "--environment rim", "--samples 9",
              "--depth 1", "--seed 1", "--filter box", "--clamp 0.01", "--environment uniform", "--environment none",
              "--set Paint.metallic=1", "--set Camera.focal_length=30 --set world.strength=1"})
            QVERIFY2(render(QString("crate.fbx ") + flag).pixels != usual, flag);
        QCOMPARE(render("crate.fbx --size 5x7").height, 7);
        QCOMPARE_GT(render("crate.fbx --passes").channels, 20);
        VERIFY_CONTAINS(run("render crate.fbx -o a.png --size 8x8 --mode whitted").output, " 9 samples");
        VERIFY_CONTAINS(run("render crate.fbx -o a.png --size 8x8 --mode whitted --samples 10").output, " 16 samples");
        QCOMPARE(run("render crate.fbx -o deep.png --size 8x8 --time 0.05 --bit-depth 16").code, 0);
        QCOMPARE(readImage(*scratch_ / "deep.png").type, "uint16");
    }

    void aPackedSceneRendersWithoutItsSources() {
        writeImage(*scratch_ / "red.png", {1, 1, {{1, 0, 0, 1}}});
        QCOMPARE(run("convert crate.fbx -o a.raystage --set Paint.base_color_map=red.png").code, 0);
        const std::vector<glm::vec4> usual = render("a.raystage").pixels;
        QCOMPARE(run("pack a.raystage -o \"to send\"").output, "to send/a.raystage\n");
        for (const char* source : {"red.png", "a.assets", "crate.fbx"})
            std::filesystem::remove_all(*scratch_ / source);
        QVERIFY(render("\"to send/a.raystage\"").pixels == usual);

        VERIFY_CONTAINS(run("pack a.raystage -o again").messages, "red.png is missing");
        QCOMPARE(run("pack a.raystage").code, 2);
        QCOMPARE(run("pack a.raystage -o two.raystage").code, 1);
    }

    void aSceneWithCamerasIsRenderedAsItIs() {
        QVERIFY(meanOf(render("two.raystage")) == glm::dvec4(1, 0, 0, 1));
        QVERIFY(meanOf(render("two.raystage --camera \"Looks away\"")) == glm::dvec4(0, 0, 0, 1));
        QCOMPARE_GT(pixelAt(render("two.raystage --stage"), 0, 0).g, 0.95);
        writeImage(*scratch_ / "my sky.exr", {1, 1, {{0, 0, 2, 1}}}, 3, "float");
        QVERIFY(meanOf(render(R"(two.raystage --camera "Looks away" --environment "my sky.exr")")) ==
                glm::dvec4(0, 0, 2, 1));
    }

    void aSettingReachesItsTargetOrWarns() {
        QCOMPARE(run("convert crate.fbx -o staged.raystage --stage").code, 0);
        QVERIFY(render("staged.raystage --stage --set Camera.focal_length=20").pixels !=
                render("staged.raystage --stage").pixels);
        const QString call = "render two.raystage -o a.png --size 4x4 --set ";
        VERIFY_CONTAINS(run(call + "world.ground_height=1").messages, "has no effect");
        VERIFY_CONTAINS(run(call + "world.environment=image").messages, "world.image is empty");
    }

    void infoDescribesTheInputBeforeStaging() {
        const QJsonObject facts = QJsonDocument::fromJson(run("info crate.fbx --json").output.toUtf8()).object();
        QCOMPARE(facts["triangles"], 12);
        COMPARE_NEAR(facts["area"].toDouble(), 6, 1e-5);
        COMPARE_NEAR(facts["bounds"][1][2].toDouble() - facts["bounds"][0][2].toDouble(), 1, 1e-6);
        for (const char* none : {"cameras", "lights", "textures"})
            QCOMPARE(facts[none], 0);
        QCOMPARE(facts["warnings"], QJsonArray());
        VERIFY_CONTAINS(run("info two.raystage").output.simplified(), "Cameras 2");
    }

    void rendersCamerasTimesVariants() {
        const Outcome outcome =
            run("render mug.raystage --cameras all --variants Red,Blue -o out/{variant}/{camera}.exr");
        QCOMPARE(outcome.messages, "");
        QCOMPARE(scratch_->contents().filter(".exr"),
                 (QStringList{"out/Blue/Top.exr", "out/Blue/_._Away.exr", "out/Red/Top.exr", "out/Red/_._Away.exr"}));
        const auto middle = [&](const char* file) { return glm::vec3(pixelAt(readImage(*scratch_ / file), 8, 8)); };
        QVERIFY(middle("out/Red/Top.exr").r > 0.4 && middle("out/Red/Top.exr").b == 0);
        QVERIFY(middle("out/Blue/Top.exr").b > 0.4 && middle("out/Blue/Top.exr").r == 0);
        QVERIFY(middle("out/Blue/_._Away.exr") == glm::vec3(0));

        QCOMPARE_GT(pixelAt(render("mug.raystage --variant Red --set Mug.materials=B"), 24, 16).b, 0.9);
        VERIFY_CONTAINS(run("info mug.raystage").output, R"(["Red","Blue","None"])");
        QCOMPARE(run("render mug.raystage -o {as}typed.png").code, 0);
        QVERIFY(std::filesystem::exists(*scratch_ / "{as}typed.png"));
    }

    void aVariantDoesNotDependOnTheLookThatWasSaved() {
        scratch_->write("lamp.raystage",
                        R"({"raystage": 1, "materials": [{"name": "Glow", "emission": [1, 1, 1]}, {"name": "Dull"}],
            "nodes": [{"type": "box", "name": "Shade", "materials": ["Dull"]},
                      {"type": "box", "name": "Foot", "position": [0, 0, -2], "visible": false}],
            "variants": [{"name": "On", "objects": ["Shade"], "materials": ["Glow"], "show": ["Foot"]},
                         {"name": "Off", "objects": ["Shade"], "materials": ["Dull"], "hide": ["Foot"]}]})");
        scratch_->write("seen.raystage",
                        QString::fromStdString(readFile(*scratch_ / "lamp.raystage"))
                            .replace(R"("nodes": [)", R"("nodes": [{"type": "camera", "position": [0, 0, 4]},)")
                            .toStdString());
        for (const QString scene : {"lamp.raystage", "seen.raystage"}) {
            QCOMPARE(
                run("convert " + scene + " -o on.raystage --set Shade.materials=Glow --set Foot.visible=true").code, 0);
            for (const QString options : {" --variant On", " --variant Off"})
                QVERIFY2(render(scene + options).pixels == render("on.raystage" + options).pixels,
                         qPrintable(scene + options));
        }
    }

    void stagingAgainAddsNoCamera() {
        QCOMPARE(run("convert crate.fbx -o a.raystage --stage").code, 0);
        QCOMPARE(run("convert a.raystage -o a.raystage --stage --set Camera.position=1,2,3").code, 0);
        const Scene scene = loadScene(*scratch_ / "a.raystage").scene;
        QCOMPARE(scene.all(Kind::Camera).size(), 1);
        QCOMPARE(named(scene, "Camera").get(keys::node::position), glm::dvec3(1, 2, 3));
    }

    void rendersATurntable() {
        const QString call = "render mug.raystage --variant Red --turntable 4 -o t{frame}.exr ";
        QCOMPARE(run(call + "--frames 1,2-2").code, 0);
        QCOMPARE(scratch_->contents().filter(".exr"), (QStringList{"t0001.exr", "t0002.exr"}));
        const StoredImage along = readImage(*scratch_ / "t0001.exr"), across = readImage(*scratch_ / "t0002.exr");
        QVERIFY(pixelAt(along, 1, 8).r > 0.9 && pixelAt(along, 8, 1).r == 0);
        QVERIFY(pixelAt(across, 8, 1).r > 0.9 && pixelAt(across, 1, 8).r == 0);
        QCOMPARE(run(call + "--skip-existing --dry-run").output, "t0003.exr\nt0004.exr\n");
        QCOMPARE(scratch_->contents().filter(".exr").size(), 2);
    }

    void picturesGoThroughTheImageFilters() {
        scratch_->write("glow.raystage", R"({"raystage": 1, "world": {"environment": "none"},
            "materials": [{"name": "M", "emission": [50, 0, 0]}],
            "nodes": [{"type": "box", "materials": ["M"]}, {"type": "camera", "position": [0, 0, 6]}]})");
        // On a command line, three quotes stand for one.
        const QString bloom = QString("[{'plugin':'bloom','options':{'size':30}}]").replace('\'', QString(3, '"'));
        QCOMPARE_GT(pixelAt(render("glow.raystage --no-denoise --set render.image_filters=" + bloom), 34, 16).r, 0.01);
        QCOMPARE(pixelAt(render("glow.raystage --no-denoise"), 34, 16).r, 0);
    }

    void runsTheSavedQueue() {
        QCOMPARE(run("render mug.raystage --queue").code, 0);
        QCOMPARE(scratch_->contents().filter(".png"),
                 (QStringList{"renders/mug_Top_Blue.png", "renders/mug_Top_Red.png", "renders/mug__._Away_Blue.png",
                              "renders/mug__._Away_Red.png"}));
        QCOMPARE(
            run("convert mug.raystage -o b.raystage --set render.turntable=camera --set render.queue_frames=2").code,
            0);
        QCOMPARE(run("render b.raystage --queue --camera Top --variant None -o there --dry-run").output,
                 "there/b_Top_None_0002.png\n");
        QCOMPARE(run("render b.raystage -o {scene}_{frame}.png --dry-run").output, "b.png\n");
        QCOMPARE(run("render b.raystage --turn objects -o {frame}.png --dry-run").output.count('\n'), 36);
    }

    void aLinkCannotLeadTheQueueOutOfItsFolder() {
        const Scratch elsewhere;
        std::filesystem::create_directory_symlink(elsewhere.path(), *scratch_ / "renders");
        VERIFY_CONTAINS(run("render mug.raystage --queue").messages, "not inside the scene's folder");
        VERIFY_CONTAINS(
            run("render mug.raystage --queue -o . --set render.queue_pattern=renders/{camera}{variant}.png").messages,
            "a link may lead it out");
        QCOMPARE(elsewhere.contents(), QStringList());
    }

    void aConvertedModelCanBeImportedAgain() {
        QCOMPARE(run("convert crate.fbx -o a.raystage --units mm --up z --set Paint.coat=1").code, 0);
        const Scene scene = loadScene(*scratch_ / "a.raystage").scene;
        QCOMPARE(importedGroups(scene).size(), 1);
        const ModelRecord& source = *importedGroups(scene).front()->get(keys::group::source);
        QCOMPARE(source.file, linkTo(*scratch_ / "crate.fbx"));
        QCOMPARE(source.metresPerUnit, 0.001);
        QCOMPARE(ModelRecord::upAxes[source.upAxis], "z");
        QCOMPARE(source.report.at(0), "Units: one is 0.001 m, as you chose");
        QCOMPARE(source.report.at(1), "Up axis: Z, as you chose");
        QCOMPARE(source.parts.front().id, named(scene, "Paint").id);
        QVERIFY2(!source.parts.front().fingerprints.contains("coat"), "that is the user's change, not the model's");
    }

    void aConvertedModelRendersTheSameWithoutItsSource() {
        const std::vector<glm::vec4> direct = render("crate.fbx --depth 2").pixels;
        QCOMPARE(run("convert crate.fbx -o crate.raystage --depth 2").code, 0);
        std::filesystem::remove(*scratch_ / "crate.fbx");
        QVERIFY(render("crate.raystage").pixels == direct);
    }

    void badCallsGiveOneMessageAndNoOutput_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& arguments, int code, const char* message) {
            QTest::newRow(qPrintable(arguments)) << arguments << code << message;
        };
        row("render gone.fbx -o a.png", 1, "gone.fbx: cannot be read: No such file");
        row("render empty.obj -o a.png", 1, "empty.obj: the file is empty");
        row("render cut.fbx -o a.png", 1, "cut.fbx: ");
        row("info notes.txt", 1, "notes.txt: ");
        row("convert cut.fbx -o a.raystage", 1, "cut.fbx: ");
        row("render crate.fbx -o a.png --environment notes.txt", 1, "notes.txt: this is not an image");
        row("render crate.fbx -o nowhere/a.png --samples 1000000 --noise-threshold 0", 1,
            "nowhere/a.png: cannot be written");
        row("render crate.fbx -o a.webp --size 20000x9000", 1, "a.webp: ");
        row("crate.fbx", 1, "needs a display");
        row("render crate.fbx", 2, "--output");
        row("rendre crate.fbx", 2, "rendre");
        row("plug", 2,
            "the commands are render, info, convert, pack, merge, submit, task, devices, gpu-dump, serve, link, "
            "plugins and apply");
        row("render crate.fbx -o a.gif", 2, "a.gif");
        row("convert crate.fbx -o a.usd", 2, "a.usd");
        const QString render = "render two.raystage -o a.png ";
        row(render + "--cameras all", 2, "put {camera} in the name");
        row(render + "--turntable 3", 2, "put {frame} in the name");
        row(render + "--turntable 0", 2, "--turntable: ");
        row(render + "--frames 2", 2, "there is no turntable");
        row(render + "--turntable 3 --frames 2-4", 2, "there is no frame 4");
        row(render + "--turntable 3 --frames 0-2", 2, "frames count from 1");
        row(render + R"(--turntable 3 --frames " ")", 2, "--frames: expected a list");
        row("convert two.raystage -o b.raystage --view Filmy", 2, "there is no view");
        row("crate.fbx -o a.png", 2, "crate.fbx: options need a command");
        row(render + "--frames 1..3", 2, "such as 1-12");
        row(render + "--variant Red", 2, "there is no variant \"Red\"");
        row(R"(render mug.raystage -o a.png --set render.image_filters=?)", 1, "image_filters");
        row("render mug.raystage -o {camera}/../../a.png", 2, "must stay inside");
        row("render mug.raystage --queue --set render.queue_pattern=../{camera}{variant}.png", 1, "must stay inside");
        row("render mug.raystage --queue --set render.queue_folder=..", 1, "not inside the scene's folder");
        row(render + "--sharpen", 2, "--sharpen");
        row(render + "crate.fbx", 2, "crate.fbx");
        row(render + "--size 100", 2, "WIDTHxHEIGHT");
        row(render + "--size 0x10", 2, "--size: width must be");
        row(render + "--samples many", 2, "--samples: ");
        row(render + "--threads -1", 2, "--threads");
        row(render + "--mode sketch", 2, "path, whitted, solid");
        row(render + "--passes", 2, "use an .exr file");
        row(render + "--view Filmy", 2, "there is no view \"Filmy\"; the views are automatic, pbr_neutral");
        row(render + "--device abacus", 2, "--device");
        row(render + "--noise-threshold -1", 2, "--noise-threshold");
        row(render + "--camera Far", 2, R"(the scene has "Near", "Looks away")");
        row(render + "--environment beach", 2, "beach");
        row(render + "--set M.shine=1", 2, "no property \"shine\"");
        row(render + "--set \x1b[2J.a=1", 2, "\\x1b[2J");
    }

    void badCallsGiveOneMessageAndNoOutput() {
        QFETCH(const QString, arguments);
        QFETCH(const QString, message);
        scratch_->write("empty.obj", "");
        scratch_->write("notes.txt", "not a model");
        const std::string whole = readFile(*scratch_ / "crate.fbx");
        scratch_->write("cut.fbx", whole.substr(0, whole.size() / 2));
        const QStringList before = scratch_->contents();

        const Outcome outcome = run(arguments);
        VERIFY_CONTAINS(outcome.messages, message);
        QTEST(outcome.code, "code");
        QCOMPARE(outcome.messages.count('\n'), 1);
        QCOMPARE(outcome.output, "");
        QCOMPARE(scratch_->contents(), before);
    }

    void anExportGivesAMeshTheUvsThatWereProjectedOnIt() {
        writeImage(*scratch_ / "tiles.png", {2, 2, {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}}}, 3);
        scratch_->write("gem.mtl", "newmtl Tiles\nKd 1 1 1\nmap_Kd tiles.png\n");
        scratch_->write("gem.obj", "mtllib gem.mtl\no Gem\nusemtl Tiles\nv 1 0 0\nv 0 2 0\nv 0 0 .5\nv -.2 0 0\n"
                                   "v 0 -.3 0\nv 0 0 -3\nf 1 2 3\nf 2 4 3\nf 4 5 3\nf 5 1 3\nf 2 1 6\nf 4 2 6\n"
                                   "f 5 4 6\nf 1 5 6\n");
        QCOMPARE(run("convert gem.obj -o gem.raystage --set Gem.scale=1,2,3 --set Gem.rotation=0,20,30").code, 0);
        const StoredImage original = render("gem.raystage --mode solid");
        for (const auto& [file, mark] : {std::pair("out.glb", "TEXCOORD_0"), {"out.obj", "\nvt "}}) {
            QCOMPARE(run(QString("convert gem.raystage -o ") + file).code, 0);
            QVERIFY(readFile(*scratch_ / file).find(mark) != std::string::npos);
            const StoredImage copy = render(file + QString(" --mode solid"));
            for (std::size_t index = 0; index < original.pixels.size(); ++index)
                COMPARE_NEAR(distance(copy.pixels[index], original.pixels[index]), 0, 0.01);
        }

        const Scene gem = loadScene(*scratch_ / "gem.raystage").scene;
        Entity twin = named(gem, "Gem");
        twin.id = gem.nextId();
        saveScene(edited(gem, {Add{twin.set(keys::node::rotation, glm::dvec3(50, 0, 0))}}), *scratch_ / "gem.raystage");
        QCOMPARE(run("convert gem.raystage -o out.glb").code, 0);
        QCOMPARE(QByteArray::fromStdString(readFile(*scratch_ / "out.glb")).count("TEXCOORD_0"), 1);
    }

    void aFullDiskLeavesTheOldPicture() {
        scratch_->write("a.exr", "the old picture");
        const QStringList before = scratch_->contents();
        // With no room at all the render, which would take hours, never starts. With a little, the picture does not
        // fit.
        for (const rlim_t room : {0, 8192}) {
            const char* samples = room == 0 ? "1000000 --noise-threshold 0" : "1";
            const Outcome outcome =
                run(QString("render crate.fbx -o a.exr --size 400x300 --samples ") + samples, [room] {
                    const rlimit limit{room, room};
                    setrlimit(RLIMIT_FSIZE, &limit);
                });
            QCOMPARE(outcome.code, 1);
            VERIFY_CONTAINS(outcome.messages, "a.exr: cannot be written");
            QCOMPARE(readFile(*scratch_ / "a.exr"), "the old picture");
            QCOMPARE(scratch_->contents(), before);
        }
    }

    void aTerminalGetsAProgressBar() {
        const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
        QVERIFY(terminal >= 0 && unlockpt(terminal) == 0);
        const int screen = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
        QCOMPARE(run("render crate.fbx -o a.png --size 16x16", [&] { dup2(screen, STDERR_FILENO); }).code, 0);
        QByteArray shown;
        const auto readMore = [&] {
            std::array<char, 4096> bytes{};
            return shown.append(bytes.data(), std::max<ssize_t>(0, read(terminal, bytes.data(), bytes.size())));
        };
        QTRY_VERIFY(readMore().contains("####] 100%"));
        close(screen);
        close(terminal);
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
