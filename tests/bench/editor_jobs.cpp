// Times a sitting with the real editor, with no screen: from its start to a saved picture. editor_bench.py calls it.
#include "gui/output/final_render.h"
#include "render/stopwatch.h"
#include "tests/gui/editor.h"

#include <QAction>
#include <QApplication>
#include <sys/resource.h>

#include <fstream>

using namespace raystage;
namespace fs = std::filesystem;

namespace {

/// With that of the importers and exporters that have ended.
double cpuSeconds() {
    double seconds = 0;
    for (const int whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(whose, &usage);
        for (const timeval time : {usage.ru_utime, usage.ru_stime})
            seconds += time.tv_sec + time.tv_usec / 1e6;
    }
    return seconds;
}

/// Since the last call.
double takePeakMegabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word && word != "VmHWM:";)
        continue;
    status >> kilobytes;
    std::ofstream("/proc/self/clear_refs") << 5;
    return kilobytes * 1024 / 1e6;
}

void report(const char* job, double seconds, double cpu) {
    fmt::println("{}\t{}\t{}\t{}", job, seconds, cpu, takePeakMegabytes());
}

void waitUntil(const std::function<bool()>& isDone) {
    QTimer heartbeat;
    heartbeat.start(2);
    for (const Stopwatch clock; !isDone(); QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents))
        if (clock.seconds() > 300)
            throw Error("the editor does not answer");
}

class Sitting {
public:
    /// `launch` is when the program was called, on the steady clock.
    explicit Sitting(std::chrono::duration<double> launch) {
        editor_.viewport().setFixedSize(1280, 720);
        editor_.viewport().setSampleCap(1);
        waitUntil([&] { return isShown(); });
        const std::chrono::duration<double> now = std::chrono::steady_clock::now().time_since_epoch();
        report("Start, to the first picture", (now - launch).count(), cpuSeconds());
        QObject::connect(&editor_.document, &Document::failed,
                         [](const QString& failure) { qFatal("%s", qPrintable(failure)); });
    }

    void timeFiles(const fs::path& input) {
        const fs::path saved = editor_.scratch / "saved.raystage";
        const auto isLoaded = [&] { return isIdle() && isShown(); };
        editor_.viewport().setMode(Mode::Solid); // which leaves no denoising to run beside the next job
        time("Import, to the first picture", [&] { editor_.window.openOrImport({input}); }, isLoaded);
        time("Save", [&] { editor_.document.save(saved, [] {}); }, [&] { return isIdle(); });
        editor_.document.replace(Scene(), {});
        waitUntil(isLoaded);
        time("Open, to the first picture", [&] { editor_.window.openOrImport({saved}); }, isLoaded);
        timeWriting("Export as GLB", "file.export", "exported.glb");
    }

    void timeRender() {
        using namespace keys::render;
        editor_.document.apply("Size", {setTo(Id::Render, width, 1280), setTo(Id::Render, height, 720),
                                        setTo(Id::Render, mode, Mode::Path), setTo(Id::Render, samples, 1024)});
        const auto* render = editor_.window.findChild<FinalRender*>();
        const auto cancel = [&] { editor_.window.findChild<QAction*>("render.cancel")->trigger(); };
        time(
            "Render, to the first pass", [&] { editor_.trigger("render.start"); },
            [&] { return render->progress() && render->progress()->samples > 0; });
        time("Cancel the sampling", cancel, [&] { return !render->isRunning() || render->progress()->isDenoising; });
        time("Cancel the denoising, to the picture", cancel, [&] { return !render->isRunning(); });
        timeWriting("Save the picture as PNG", "render.save", "picture.png");
    }

private:
    bool isShown() const { return viewport_.isUpToDate(); }
    bool isIdle() { return !editor_.document.jobs().isBusy(); }

    static void time(const char* job, const std::function<void()>& step, const std::function<bool()>& isDone) {
        takePeakMegabytes();
        const double cpuBefore = cpuSeconds();
        const Stopwatch clock;
        step();
        waitUntil(isDone);
        report(job, clock.seconds(), cpuSeconds() - cpuBefore);
    }

    void timeWriting(const char* job, const char* action, const char* name) {
        const fs::path file = editor_.scratch / name;
        editor_.trigger(action);
        time(job, [&] { editor_.chooseFile(file); }, [&] { return isIdle() && exists(file); });
    }

    Editor editor_;
    Viewport& viewport_ = editor_.viewport();
};

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3)
        throw Error("usage: editor-jobs INPUT LAUNCH_TIME");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    Sitting sitting(std::chrono::duration<double>(std::stod(argv[2])));
    sitting.timeFiles(argv[1]);
    sitting.timeRender();
} catch (const std::exception& failure) {
    fmt::println(stderr, "{}", failure.what());
    return 1;
}
