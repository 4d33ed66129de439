// Times the real editor, with a 1280x720 viewport and no screen. `./run bench editor` calls it.
// Its arguments choose scenes (triangles, objects) and parts (edits, commands, queue, render, import); none, all.
#include "gui/output/final_render.h"
#include "plugins/host/export.h"
#include "scenegraph/staging/stage.h"
#include "tests/bench/responsiveness_commands.h"

#include <algorithm>
#include <numbers>

using namespace raystage;

namespace {

/// A rippled ball.
Mesh ballOf(std::size_t triangles, float ripples) {
    const auto side = std::uint32_t(std::sqrt(triangles / 2.0));
    constexpr float pi = std::numbers::pi_v<float>;
    MeshData mesh;
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const float theta = pi * row / side, phi = 2 * pi * column / side;
            const glm::vec3 out(std::sin(theta) * std::cos(phi), std::sin(theta) * std::sin(phi), std::cos(theta));
            mesh.positions.push_back(out * (0.4f + 0.02f * std::sin(ripples * theta) * std::sin(9 * phi)));
            mesh.normals.push_back(out);
            if (const std::uint32_t at = row * (side + 1) + column; row < side && column < side)
                mesh.triangles.insert(mesh.triangles.end(),
                                      {{at, at + side + 1, at + 1}, {at + 1, at + side + 1, at + side + 2}});
        }
    }
    return Mesh(std::move(mesh));
}

constexpr Id firstMaterial = Id{10}, firstObject = Id{100};

/// A staged square of objects, which share up to ten meshes and twenty materials.
Scene sceneOf(std::uint32_t objects, std::size_t trianglesEach) {
    Edits edits;
    std::vector<Mesh> meshes;
    for (std::uint32_t index = 0; index < 20; ++index)
        edits.emplace_back(Add{
            Entity(Kind::Material, firstMaterial + index).set(keys::material::baseColor, {0.8, index / 20.0, 0.2})});
    const auto across = std::uint32_t(std::ceil(std::sqrt(objects)));
    for (std::uint32_t index = 0; index < objects; ++index) {
        if (index < 10)
            meshes.push_back(ballOf(trianglesEach, 5 + index));
        const std::uint32_t row = index / across;
        edits.emplace_back(Add{Entity(Kind::Mesh, firstObject + index)
                                   .set(keys::name, fmt::format("Ball {}", index))
                                   .set(keys::shape::mesh, meshes[index % 10])
                                   .set(keys::shape::materials, {firstMaterial + index % 20})
                                   .set(keys::node::position, {index % across, row, 0})});
    }
    const Scene bare = applyEdits(Scene(), edits).scene;
    return applyEdits(bare, stage(bare)).scene;
}

class Session {
public:
    Session(WatchedApplication& application, const Scene& scene)
        : application_(application), viewport_(editor_.viewport()) {
        editor_.window.resize(1920, 900);
        viewport_.setFixedSize(1280, 720);
        editor_.document.recover(scene, {}); // as unsaved work
        editor_.document.select({firstObject});
        viewport_.setMode(Mode::Path);
        timeUntil([&] { viewport_.navigator().frameAll(); }, [&] { return isShown(); });
        idle(3000);
    }

    Editor& editor() { return editor_; }

    /// Returns the median step of each kind of drag.
    std::vector<double> timeEdits() {
        Document& document = editor_.document;
        const auto apply = [&](const Edit& edit) { document.apply("Drag", {edit}, Step::Continuous); };
        timeEditWhileDenoising();
        return {timeSteps("camera",
                          [&](double) { viewport_.navigator().move([](Orbit& orbit) { orbit.turn({0.3, 0}); }); }),
                timeSteps("transform",
                          [&](double share) { apply(setTo(firstObject, keys::node::position, {0, 0, share})); }),
                timeSteps("material",
                          [&](double share) { apply(setTo(firstMaterial, keys::material::roughness, share)); })};
    }

    void timeRender() {
        const auto* render = editor_.window.findChild<FinalRender*>();
        const auto trigger = [&](const char* name) {
            return [&, name] { editor_.window.findChild<QAction*>(name)->trigger(); };
        };
        application_.takeLongest();
        timeUntil(trigger("render.start"), [&] { return render->progress() && render->progress()->samples > 0; });
        const double ending = timeUntil(trigger("render.cancel"),
                                        [&] { return !render->isRunning() || render->progress()->isDenoising; });
        const double dropping = timeUntil(trigger("render.cancel"), [&] { return !render->isRunning(); });
        idle(500);
        fmt::println("  render     cancel stops sampling in {:.0f} ms, and denoising in {:.0f} ms  {}", ending,
                     dropping, application_.takeLongest());
    }

    void timeImport() {
        const std::filesystem::path file = editor_.scratch / "model.glb";
        exportModel(editor_.scene(), file);
        editor_.document.replace(Scene(), {});
        idle(1000);
        application_.takeLongest();
        const auto import = [&] { editor_.window.openOrImport({file}); };
        const auto isIdle = [&] { return !editor_.document.jobs().isBusy(); };
        timeUntil(import, [] { return true; });
        idle(100);
        const double cancelling = timeUntil([&] { editor_.document.jobs().cancelShown(); }, isIdle);
        const double showing = timeUntil(import, [&] { return isIdle() && isShown(); });
        idle(500);
        fmt::println("  import     shown after {:.0f} ms, cancel takes {:.0f} ms  {}", showing, cancelling,
                     application_.takeLongest());
    }

private:
    bool isShown() const { return viewport_.isUpToDate(); }

    void timeEditWhileDenoising() {
        double worst = 0;
        viewport_.setSampleCap(1);
        for (int delay = 50; delay < 1000; delay += 150) {
            timeUntil([] {}, [&] { return isShown() && viewport_.shown().frame->samples > 0; });
            idle(delay);
            worst =
                std::max(worst, timeUntil([&] { viewport_.navigator().move([](Orbit& orbit) { orbit.turn({1, 0}); }); },
                                          [&] { return isShown(); }));
        }
        viewport_.setSampleCap(0);
        fmt::println("  camera, while denoising: worst {:.0f} ms", worst);
    }

    /// Half of the steps follow one another at once, as in a drag. The others break into the refining.
    double timeSteps(const char* name, const std::function<void(double share)>& step) {
        constexpr int count = 100;
        std::vector<double> times;
        application_.takeLongest();
        for (int index = 0; index < count; ++index) {
            if (index >= count / 2)
                idle(index * 151 % 400);
            times.push_back(timeUntil([&] { step((index + 1.0) / count); }, [&] { return isShown(); }));
        }
        std::sort(times.begin(), times.begin() + count / 2);
        const double dragStep = times[count / 4];
        std::ranges::sort(times);
        const double most = times[count * 95 / 100 - 1];
        fmt::println("  {:10} drag step {:3.0f} ms, 95% within {:3.0f} ms{}, worst {:3.0f} ms  {}", name, dragStep,
                     most, most > 50 ? " (MISSED)" : "", times.back(), application_.takeLongest());
        return dragStep;
    }

    WatchedApplication& application_;
    Editor editor_;
    Viewport& viewport_;
};

const QStringList sceneNames{"triangles", "objects"}, partNames{"edits", "commands", "queue", "render", "import"};

/// Naming none of its kind asks for all.
bool isWanted(const QString& name) {
    const QStringList arguments = QCoreApplication::arguments();
    return arguments.contains(name) ||
           std::ranges::none_of(sceneNames.contains(name) ? sceneNames : partNames,
                                [&](const QString& each) { return arguments.contains(each); });
}

std::vector<double> timeEditsInATenth(WatchedApplication& application, std::uint32_t objects,
                                      std::size_t trianglesEach) {
    if (objects > 1000)
        objects /= 10;
    else
        trianglesEach /= 10;
    fmt::println("{} objects of {} triangles, a tenth of the size", objects, trianglesEach);
    return Session(application, sceneOf(objects, trianglesEach)).timeEdits();
}

void timeScene(WatchedApplication& application, std::uint32_t objects, std::size_t trianglesEach) {
    const std::vector<double> small =
        isWanted("edits") ? timeEditsInATenth(application, objects, trianglesEach) : std::vector<double>();
    fmt::println("{} objects of {} triangles", objects, trianglesEach);
    Session session(application, sceneOf(objects, trianglesEach));
    if (isWanted("edits")) {
        const std::vector<double> large = session.timeEdits();
        double growth = 0;
        for (std::size_t kind = 0; kind < small.size(); ++kind)
            growth = std::max(growth, large[kind] / small[kind]);
        fmt::println("  a drag step costs at most {:.2f} times as much{}", growth, growth > 2 ? " (MISSED)" : "");
    }
    if (isWanted("commands"))
        timeCommands(application, session.editor());
    if (isWanted("queue"))
        timeQueue(application, session.editor());
    if (isWanted("render"))
        session.timeRender();
    if (isWanted("import"))
        session.timeImport();
}

} // namespace

int main(int argc, char** argv) try {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    WatchedApplication application(argc, argv);
    for (const QString& argument : QCoreApplication::arguments().mid(1))
        if (const QStringList known = sceneNames + partNames; !known.contains(argument))
            throw Error("{} is none of {}", argument.toStdString(), known.join(", ").toStdString());
    if (isWanted("triangles"))
        timeScene(application, 10, 500'000);
    if (isWanted("objects"))
        timeScene(application, 100'000, 200);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
