#include "render/cli/terminal.h"

#include <unistd.h>

#include <cmath>
#include <cstring>

namespace raystage {

std::string printable(std::string_view text) {
    std::string safe;
    for (const unsigned char c : text)
        safe += c < ' ' || c == 127 ? fmt::format("\\x{:02x}", c) : std::string(1, char(c));
    return safe;
}

void printMessage(std::string_view message) {
    std::fputs(fmt::format("raystage: {}\n", printable(message)).c_str(), stderr);
}

void printWarnings(const std::filesystem::path& file, const Warnings& warnings) {
    for (const std::string& warning : warnings)
        printMessage(fmt::format("warning: {}: {}", file.string(), warning));
}

void printResult(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error("standard output cannot be written: {}", std::strerror(errno));
}

ProgressBar::ProgressBar() : isTerminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (isTerminal_)
        std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(std::string_view step) const {
    if (isTerminal_)
        std::fputs(fmt::format("\r{}\x1b[K", step).c_str(), stderr);
}

void ProgressBar::show(const Progress& progress) const {
    constexpr int width = 30;
    std::string line = fmt::format("[{:<{}}] {:3.0f}%  {} samples", std::string(int(progress.fraction * width), '#'),
                                   width, 100 * progress.fraction, progress.samples);
    if (progress.isDenoising) {
        line += "  denoising";
    } else if (progress.secondsLeft) {
        const long seconds = std::lround(*progress.secondsLeft);
        line += fmt::format("  {}:{:02} left", seconds / 60, seconds % 60);
    }
    show(line);
}

} // namespace raystage
