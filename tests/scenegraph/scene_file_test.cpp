#include "scenegraph/io/files.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/schema/model_record.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <sys/resource.h>

#include <csignal>

using namespace raystage;
namespace fs = std::filesystem;

namespace {

Mesh fan(unsigned triangles) {
    MeshData data{.positions = {{0, 0, 0}, {1, 0, 0}}, .uvs = {{0, 0}, {1, 0}}};
    for (unsigned index = 0; index < triangles; ++index) {
        data.positions.emplace_back(1, index + 0.1f, 0);
        data.uvs.emplace_back(0.5f, index);
        data.triangles.emplace_back(0, index + 1, index + 2);
    }
    data.secondUvs.assign(data.uvs.rbegin(), data.uvs.rend());
    data.colors.resize(data.uvs.size(), glm::vec4(0.25));
    return Mesh(data);
}

/// A value that is not the default.
Value unusualValue(const Property& property, const fs::path& folder, Id material, Id target) {
    const double number = std::min(property.maximum, std::max(property.minimum, 0.0) + 1.0 / 3);
    switch (property.type) {
    case Type::Toggle:
        return !std::get<bool>(property.defaultValue);
    case Type::Integer:
        return int(property.maximum);
    case Type::Number:
        return number;
    case Type::Pair:
        return glm::dvec2(number);
    case Type::Vector:
    case Type::Color:
        return glm::dvec3(number);
    case Type::Text:
        return std::string("<b>\"Stühl\\\n椅子");
    case Type::Choice:
        return (std::get<int>(property.defaultValue) + 1) % int(property.choices.size());
    case Type::Reference:
        return target;
    case Type::References:
        return std::vector{target, Id::None, target};
    case Type::Mesh:
        return fan(2);
    case Type::Source:
        return ModelLink({folder / "models/a.obj",
                          0.0254,
                          2,
                          true,
                          {folder / "models/a.mtl"},
                          {"A line"},
                          {{material, Kind::Material, "M"},
                           {Id::None,
                            Kind::Mesh,
                            "N",
                            ImportedPart::none,
                            {0, ImportedPart::none},
                            {{{0.1f, 0, 0}, {1, 2, 3}}},
                            {},
                            {{"mesh", 1ull << 52}}}}});
    case Type::Image:
        break;
    }
    if (property.takesPatterns && property.key.size() % 3 == 0)
        return ImageSource::ofPattern("noise");
    return property.key.size() % 2 ? ImageSource::linked(folder / "my maps/ö.png")
                                   : ImageSource::embedded("pix", "png");
}

/// One entity of every kind, with every property given.
Scene everything(const fs::path& folder) {
    const auto idOf = [](Kind kind) { return Id::Render + unsigned(kind); };
    Edits edits;
    for (const KindInfo& info : allKinds()) {
        if (info.family != Family::Settings)
            edits.emplace_back(Add{Entity(info.kind, idOf(info.kind),
                                          info.isNode() && info.kind != Kind::Group ? idOf(Kind::Group) : Id::None)});
        for (const Property* property : info.properties)
            edits.emplace_back(Set{idOf(info.kind), property,
                                   unusualValue(*property, folder, idOf(Kind::Material),
                                                idOf(property->takesAnyNode ? Kind::Cone : property->target))});
    }
    return applyEdits(Scene(), edits).scene;
}

Scene withMeshes(const std::vector<Mesh>& meshes) {
    Scene scene;
    for (const Mesh& mesh : meshes)
        scene = applyEdits(scene, {Add{Entity(Kind::Mesh, scene.nextId()).set(keys::shape::mesh, mesh)}}).scene;
    return scene;
}

} // namespace

class SceneFileTest : public QObject {
    Q_OBJECT

private slots:
    void everythingSurvivesSavingAndMoving() {
        const Scratch scratch;
        fs::create_directory(scratch / "here");
        saveScene(everything(scratch / "here"), scratch / "here/my scene.raystage");
        fs::rename(scratch / "here", scratch / "there");
        const fs::path file = scratch / "there/my scene.raystage";
        const LoadedScene loaded = loadScene(file);
        QVERIFY(loaded.warnings.empty());
        QVERIFY(loaded.scene == everything(scratch / "there"));

        const std::string text = readFile(file);
        saveScene(loaded.scene, file);
        QCOMPARE(readFile(file), text);
    }

    void equalMeshesAreStoredAndLoadedOnce() {
        const Scratch scratch;
        saveScene(withMeshes({fan(2), fan(2), fan(3)}), scratch / "a.raystage");
        QCOMPARE(scratch.contents().filter(".mesh").size(), 2);
        const Scene scene = loadScene(scratch / "a.raystage").scene;
        const std::vector<const Entity*> nodes = scene.all(Kind::Mesh);
        QCOMPARE(&*nodes[0]->get(keys::shape::mesh), &*nodes[1]->get(keys::shape::mesh));
    }

    void unknownKeysAreReportedAndKept() {
        const Scratch scratch;
        const LoadedScene loaded = loadScene(scratch.write("a.raystage", R"({"raystage": 1, "notes": {"by": [1, 2]},
            "world": {"fog": 0.25}, "nodes": [{"type": "box", "colour": "teal"}]})"));
        QCOMPARE(loaded.warnings.size(), 3u);
        saveScene(loaded.scene, scratch / "b.raystage");
        const QString text = QString::fromStdString(readFile(scratch / "b.raystage"));
        for (const char* kept : {R"("by": [1,2])", R"("fog": 0.25)", R"("colour": "teal")"})
            VERIFY_CONTAINS(text, kept);
    }

    void aFileAsWindowsSavesItIsTheSame() {
        const Scratch scratch;
        const auto load = [&](const std::string& text) { return loadScene(scratch.write("a.RAYSTAGE", text)).scene; };
        QVERIFY(load("\xEF\xBB\xBF{\r\n\t\"raystage\": 1.0,\r\n\t\"render\": {\"samples\": 8.0}\r\n}\r\n") ==
                load(R"({"raystage": 1, "render": {"samples": 8}})"));
    }

    void badFilesAreRefused_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QString& sections, const char* cause) {
            QTest::newRow(name) << R"({"raystage": 1, )" + sections + "}" << cause;
        };
        QTest::newRow("empty") << "" << "empty";
        QTest::newRow("cut off") << R"({"raystage": 1, "nodes": [{"type": )" << "not valid JSON";
        QTest::newRow("other JSON") << "[1]" << "not a Raystage scene";
        QTest::newRow("newer") << R"({"raystage": 99})" << "newer Raystage";
        row("deep", "\"a\": " + QString(100000, '['), "nested");
        row("type", R"("nodes": [{"type": "teapot"}])", "teapot");
        row("range", R"("materials": [{"name": "M", "metallic": 2}])", R"(materials[0] "M": metallic must be)");
        row("choice", R"("render": {"filter": "sinc"})", "box");
        row("reference", R"("nodes": [{"type": "box", "materials": ["Gold"]}])", R"(no material "Gold")");
        row("twice", R"("nodes": [{"type": "box", "id": 5}, {"type": "box", "id": 5}])", "twice");
        row("loop", R"("nodes": [{"type": "box", "id": 5, "parent": 6}, {"type": "box", "id": 6, "parent": 5}])",
            "inside itself");
        row("no mesh", R"("nodes": [{"type": "mesh", "mesh": "bad.raystage"}])", "not a Raystage mesh");
        row("huge", R"("nodes": [{"type": "box", "position": [2e12, 0, 0]}])", "further than 1e+12");
        row("keys", R"("a": {)" + QString(R"("k": 0, )").repeated(5000) + R"("k": 0})", "more than 4096 keys");
        row("part",
            R"("nodes": [{"type": "group", "source": {"file": "a.obj", "parts": [{"type": "group", "name": "", "parent": 0}]}}])",
            "not an earlier part");
    }

    void badFilesAreRefused() {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        const Scratch scratch;
        const QString message = errorOf([&] { loadScene(scratch.write("bad.raystage", text.toStdString())); });
        VERIFY_CONTAINS(message, "bad.raystage");
        VERIFY_CONTAINS(message, cause);
    }

    void aCutOffMeshIsRefused() {
        const Scratch scratch;
        saveScene(withMeshes({fan(9)}), scratch / "a.raystage");
        fs::resize_file(scratch / "a.assets" / (fan(9).digest() + ".mesh"), 100);
        VERIFY_CONTAINS(errorOf([&] { loadScene(scratch / "a.raystage"); }), "cut off");
    }

    void aSaveThatRunsOutOfRoomLeavesTheLastOne() {
        const Scratch scratch;
        const Scene saved = withMeshes({fan(2)});
        saveScene(saved, scratch / "a.raystage");
        const QStringList before = scratch.contents();

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{20000, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const QString message = errorOf([&] { saveScene(withMeshes({fan(3), fan(5000)}), scratch / "a.raystage"); });
        setrlimit(RLIMIT_FSIZE, &usual);

        VERIFY_CONTAINS(message, "cannot be written");
        QCOMPARE(scratch.contents(), before);
        QVERIFY(loadScene(scratch / "a.raystage").scene == saved);
    }

    void noFileIsWrittenUnderAnotherName() {
        const Scratch scratch;
        VERIFY_CONTAINS(errorOf([&] { saveScene(Scene(), scratch / "caf\xe9.raystage"); }), "not valid UTF-8");
        QVERIFY(scratch.contents().empty());
    }
};

QTEST_GUILESS_MAIN(SceneFileTest)
#include "scene_file_test.moc"
