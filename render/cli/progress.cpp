#include "render/cli/progress.h"

#include "render/cli/terminal.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <cmath>

namespace raystage {

void addProgressOption(CLI::App& command) {
    static const std::map<std::string, Reporting> named{
        {"bar", Reporting::Bar}, {"json", Reporting::Events}, {"none", Reporting::MessagesOnly}};
    command
        .add_option_function<std::string>(
            "--progress", [](const std::string& name) { setReporting(named.at(name)); },
            "A bar, where there is a terminal; or one JSON object a line, messages included.")
        ->type_name("bar|json|none")
        ->check(CLI::IsMember({"bar", "json", "none"}).description(""))
        ->trigger_on_parse();
}

std::string progressBar(double fraction) {
    constexpr int width = 20;
    return fmt::format("[{:<{}}] {:3.0f}%", std::string(int(fraction * width), '#'), width, 100 * fraction);
}

void ProgressReport::begin(const std::filesystem::path& file) {
    file_ = file;
    announced_ = {};
}

void ProgressReport::show(const std::string& step) {
    showStatus(labelOf(step));
    announce(step, {latest_.fraction, latest_.samples});
}

void ProgressReport::show(const std::string& step, const Progress& progress) {
    std::string line = fmt::format("{}  {} samples", progressBar(progress.fraction), progress.samples);
    if (files_ > 1)
        line.insert(0, fmt::format("{}/{} ", finished_ + 1, files_));
    if (progress.isDenoising) {
        line += "  denoising";
    } else if (progress.secondsLeft) {
        const long seconds = std::lround(*progress.secondsLeft);
        line += fmt::format("  {}:{:02} left", seconds / 60, seconds % 60);
    }
    showStatus(line);
    announce(progress.isDenoising ? "denoising" : step, progress);
}

/// Once for each step and hundredth of a file, so that a long render's log stays short.
void ProgressReport::announce(const std::string& step, const Progress& progress) {
    latest_ = progress;
    const int hundredths = int(100 * progress.fraction);
    if (const std::pair now(step, hundredths); std::exchange(announced_, now) == now)
        return;
    printEvent({{"event", "progress"},
                {"percent", percent()},
                {"step", step},
                {"file", file_.empty() ? Json() : Json(file_.native())},
                {"fraction", hundredths / 100.0},
                {"samples", progress.samples},
                {"seconds_left", progress.secondsLeft ? Json(std::lround(*progress.secondsLeft)) : Json()}});
}

int ProgressReport::percent() const {
    return int(100 * (finished_ + std::min(latest_.fraction, 0.99)) / files_);
}

void ProgressReport::wrote(const RenderResult& result) {
    ++finished_, latest_ = {};
    const Picture& picture = result.picture;
    printEvent({{"event", "written"},
                {"percent", percent()},
                {"file", file_.native()},
                {"width", picture.width},
                {"height", picture.height},
                {"samples", result.samples},
                {"seconds", result.seconds}});
    printResult(fmt::format("{}: {}x{}, {} samples in {:.2f} s\n", printable(file_.native()), picture.width,
                            picture.height, result.samples, result.seconds));
}

void ProgressReport::skipped(const std::filesystem::path& file) {
    ++finished_, latest_ = {};
    printEventOr({{"event", "skipped"}, {"percent", percent()}, {"file", file.native()}},
                 fmt::format("{}: it is there already", file.string()));
}

} // namespace raystage
