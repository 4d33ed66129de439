#include "scenegraph/io/files.h"
#include "scenegraph/io/pack.h"
#include "scenegraph/io/recovery.h"
#include "scenegraph/io/relink.h"
#include "scenegraph/model/primitives.h"
#include "scenegraph/schema/limits.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <random>
#include <thread>

using namespace raystage;
using namespace keys;
namespace fs = std::filesystem;

namespace {

/// Each version has a mesh and an embedded image of its own, and says which version it is.
Scene version(int number) {
    const Mesh mesh = meshOf(Entity(Kind::Torus).set(shape::segments, 24).set(shape::radius, 1 + number));
    const auto image = ImageSource::embedded(std::string(3000, 'x') + std::to_string(number), "png");
    return applyEdits(Scene(),
                      {setTo(Id::Render, render::seed, number), setTo(Id::World, world::image, image),
                       Add{Entity(Kind::Mesh, Id{3}).set(name, std::string(20000, 'n')).set(shape::mesh, mesh)}})
        .scene;
}

/// The version that a file holds whole, or -1.
int versionIn(const fs::path& file) {
    const LoadedScene loaded = loadScene(file);
    const int number = loaded.scene.render().get(render::seed);
    return loaded.warnings.empty() && loaded.scene == version(number) ? number : -1;
}

/// Runs a step in a process of its own, which then waits to be killed.
class Child {
public:
    explicit Child(const std::function<void()>& step) : process_(fork()) {
        if (process_ < 0)
            throw Error("there is no room for another process");
        if (process_ != 0)
            return;
        try {
            step();
            pause();
        } catch (...) {
            _exit(1);
        }
        _exit(0);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }

private:
    pid_t process_;
};

Scene textured(const fs::path& first, const fs::path& second) {
    return applyEdits(version(0), {Add{Entity(Kind::Material, Id{4})
                                           .set(material::baseColorMap.image, ImageSource::linked(first))
                                           .set(material::normalMap.image, ImageSource::linked(second))}})
        .scene;
}

std::string chainOf(std::size_t depth) {
    std::string nodes;
    for (std::size_t id = depth + 2; id > 3; --id)
        nodes += fmt::format(R"({{"type": "group", "id": {}, "parent": {}}}, )", id, id - 1);
    return R"("nodes": [)" + nodes + R"({"type": "group", "id": 3}])";
}

} // namespace

class SafekeepingTest : public QObject {
    Q_OBJECT

private slots:
    void aKilledSaveLeavesAWholeFile() {
        const Scratch scratch;
        const fs::path file = scratch / "a.raystage";
        saveScene(version(0), file);
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must be repeatable
        for (int round = 0, last = 0; round < 60; ++round) {
            {
                const std::string text = readFile(file);
                const Child saver([&] {
                    for (int number = last + 1;; ++number)
                        saveScene(version(number), file);
                });
                // Once one save is through, the next is under way.
                QVERIFY(QTest::qWaitFor([&] { return readFile(file) != text; }));
                std::this_thread::sleep_for(std::chrono::microseconds(random() % 5000));
            }
            const int found = versionIn(file);
            QCOMPARE_GT(found, last);
            last = found;
        }
    }

    void aFullDiskLeavesAWholeFile() {
        const Scratch scratch;
        const fs::path file = scratch / "a.raystage";
        saveScene(version(0), file);
        const QStringList before = scratch.contents();
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, SIG_IGN);
        // The steps run out of room in the first check, in the mesh and in the scene file.
        for (rlim_t room = 0; room < 20000; room += 997) {
            const rlimit small{room, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &small);
            const QString message = errorOf([&] { saveScene(version(1), file); });
            setrlimit(RLIMIT_FSIZE, &usual);
            VERIFY_CONTAINS(message, "cannot be written");
            QCOMPARE(versionIn(file), 0);
            QCOMPARE(scratch.contents(), before);
        }
    }

    void savingLeavesTheAssetsOfACopy() {
        const Scratch scratch;
        saveScene(version(0), scratch / "a.raystage");
        fs::copy(scratch / "a.raystage", scratch / "copy.raystage");
        saveScene(version(1), scratch / "a.raystage");
        QCOMPARE(versionIn(scratch / "copy.raystage"), 0);
    }

    void anotherProgramsVersionIsNotReplaced() {
        const Scratch scratch;
        const fs::path file = scratch / "a.raystage";
        const std::string mine = saveScene(version(0), file).digest;
        QCOMPARE(loadScene(file).digest, mine);
        const std::string theirs = saveScene(version(1), file, {}, mine).digest;
        QVERIFY_THROWS_EXCEPTION(ChangedOnDisk, saveScene(version(2), file, {}, mine));
        QCOMPARE(versionIn(file), 1);
        fs::remove(file);
        saveScene(version(2), file, {}, theirs);
    }

    void missingAssetsKeepTheirReferences() {
        const Scratch scratch;
        const fs::path file = scratch / "a.raystage", moved = scratch / "other/b.raystage";
        saveScene(version(0), file);
        const std::string text = readFile(file);
        fs::rename(scratch / "a.assets", scratch / "away");
        const LoadedScene loaded = loadScene(file);
        QCOMPARE(loaded.warnings.size(), 2u);
        QVERIFY(!meshOf(loaded.scene.at(Id{3}))->triangles.empty());
        saveScene(loaded.scene, file);
        QCOMPARE(readFile(file), text);

        const Replacements found = findReplacements(missingFilesOf(loaded.scene), scratch.path());
        QVERIFY(applyEdits(loaded.scene, relink(loaded.scene, found)).scene == version(0));

        fs::create_directory(scratch / "other");
        saveScene(loaded.scene, moved);
        fs::rename(scratch / "away", scratch / "a.assets");
        QCOMPARE(versionIn(moved), 0);
    }

    void aStoppedSaveLeavesNothing() {
        const Scratch scratch;
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveScene(version(0), scratch / "a.raystage", stop.get_token()));
        QCOMPARE(scratch.contents(), QStringList());
    }

    void pathsThatAreNotUtf8CanBeSaved() {
        const Scratch scratch;
        const Scene scene = textured(scratch / "caf\xE9.png", scratch / "file:100%41.png");
        saveScene(scene, scratch / "a.raystage");
        QVERIFY(loadScene(scratch / "a.raystage").scene == scene);
        std::ofstream(scratch / "caf\xE9.png") << "picture";
        QCOMPARE(readFile(scratch / "caf\xE9.png"), "picture");
    }

    void relinkingPrefersTheFoldersThatAreAlike() {
        const Scratch scratch;
        const fs::path oak = scratch.write("new/x/Oak/COLOUR.PNG", "1"), ash = scratch.write("new/ash/colour.png", "2");
        const Scene scene = textured("/gone/oak/colour.png", "/gone/ash/colour.png");
        const Replacements found = findReplacements(missingFilesOf(scene), scratch / "new");
        QVERIFY(applyEdits(scene, relink(scene, found)).scene == textured(oak, ash));
        VERIFY_CONTAINS(errorOf([&] { findReplacements({}, scratch / "nowhere"); }), "nowhere");
    }

    void relinkingFindsAccentsAsAMacWritesThem() {
        const Scratch scratch;
        const fs::path wanted = "/gone/ch\u00EAne.png", decomposed = scratch.write("CHE\u0302NE.png", "1");
        QVERIFY(findReplacements({wanted}, scratch.path()) == Replacements({{wanted, decomposed}}));
    }

    void aPackedFolderStandsAlone() {
        const Scratch scratch;
        const Scene scene = textured(scratch.write("in/a/map.png", "first"), scratch.write("in/b/map.png", "second"));
        const fs::path file = scratch / "out/deep/a.raystage";
        QVERIFY(packScene(scene, file).empty());
        const QStringList once = scratch.contents();
        packScene(scene, file);
        QCOMPARE(scratch.contents(), once);

        fs::remove_all(scratch / "in");
        fs::rename(scratch / "out/deep", scratch / "sent");
        const Scene sent = loadScene(scratch / "sent/a.raystage").scene;
        QVERIFY(missingFilesOf(sent).empty());
        QCOMPARE(readFile(sent.at(Id{4}).get(material::baseColorMap.image).name()), "first");
        QCOMPARE(readFile(sent.at(Id{4}).get(material::normalMap.image).name()), "second");
        QCOMPARE(packScene(scene, file).size(), 2u);
    }

    void onlyTheWorkOfEndedProgramsIsOffered() {
        const Scratch state;
        qputenv("XDG_STATE_HOME", state.path().c_str());
        RecoverySlot open;
        open.store(version(1), {});
        {
            const Child other([&] {
                static RecoverySlot slot;
                slot.store(version(2), {});
                slot.store(version(3), {"/a b/c.raystage", "digest"});
                state.write("stored", "yes");
            });
            QTRY_VERIFY(fs::exists(state / "stored"));
            QVERIFY(RecoverySlot::abandoned().empty());
        }
        const auto offered = RecoverySlot::abandoned();
        QCOMPARE(offered.size(), 1u);
        QVERIFY2(RecoverySlot::abandoned().empty(), "a second window must not offer it too");
        QCOMPARE(versionIn(offered[0]->sceneFile()), 3);
        QCOMPARE(offered[0]->origin().file, "/a b/c.raystage");
        QCOMPARE(offered[0]->origin().digest, "digest");
        QCOMPARE(state.contents().filter(".mesh").size(), 2);
        offered[0]->clear();
        open.clear();
        QCOMPARE(state.contents(), (QStringList{"raystage", "raystage/recovery", "stored"}));
    }

    void nestingHasALimit() {
        const Scene deepest = sceneFrom(chainOf(limits::nesting));
        VERIFY_CONTAINS(errorOf([] { sceneFrom(chainOf(limits::nesting + 1)); }), "nested more than 4096");
        const Id top = deepest.nextId();
        VERIFY_CONTAINS(errorOf([&] { applyEdits(deepest, {Add{Entity(Kind::Group, top)}, Reparent{Id{3}, top}}); }),
                        "nested more than 4096");
    }

    /// The files are sparse, so they take no room unless they are read.
    void filesPastTheLimitsAreRefusedUnread() {
        const Scratch scratch;
        const fs::path file =
            scratch.write("a.raystage", R"({"raystage": 1, "nodes": [{"type": "mesh", "mesh": "m"}]})");
        const std::uint64_t counts[] = {0, 0, 0, limits::meshTriangles + 1};
        std::ofstream(scratch / "m") << "RSMESH01"
                                     << std::string_view(reinterpret_cast<const char*>(counts), sizeof counts);
        fs::resize_file(scratch / "m", 13 * limits::meshTriangles);
        VERIFY_CONTAINS(errorOf([&] { loadScene(file); }), "triangles, and the limit is 500000000");
        fs::resize_file(file, limits::sceneFileBytes + 1);
        VERIFY_CONTAINS(errorOf([&] { loadScene(file); }), "the limit is 1073741824");
    }
};

QTEST_GUILESS_MAIN(SafekeepingTest)
#include "safekeeping_test.moc"
