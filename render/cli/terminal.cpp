#include "render/cli/terminal.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <atomic>
#include <cstring>

namespace raystage {
namespace {

Reporting chosenReporting = Reporting::Bar;
std::atomic<bool> showsStatus = false;

void print(const char* event, std::string_view prefix, std::string_view message) {
    wipeStatus();
    if (chosenReporting == Reporting::Events)
        printEvent({{"event", event}, {"text", message}});
    else
        std::fputs(fmt::format("raystage: {}{}\n", prefix, printable(message)).c_str(), stderr);
}

} // namespace

void setReporting(Reporting reporting) {
    chosenReporting = reporting;
}

std::string printable(std::string_view text) {
    std::string safe;
    for (const unsigned char c : text)
        safe += c < ' ' || c == 127 ? fmt::format("\\x{:02x}", c) : std::string(1, char(c));
    return safe;
}

void printMessage(std::string_view message) {
    print("message", "", message);
}

void printWarning(std::string_view message) {
    print("warning", "warning: ", message);
}

void printWarnings(const std::filesystem::path& file, const Warnings& warnings) {
    for (const std::string& warning : warnings)
        printWarning(fmt::format("{}: {}", file.string(), warning));
}

void printError(std::string_view message) {
    print("error", "", message);
}

void printEvent(const Json& event) {
    if (chosenReporting == Reporting::Events)
        std::fputs((event.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n").c_str(), stderr);
}

void printEventOr(const Json& event, std::string_view message) {
    chosenReporting == Reporting::Events ? printEvent(event) : printMessage(message);
}

void showStatus(std::string_view status) {
    if (chosenReporting != Reporting::Bar || isatty(STDERR_FILENO) == 0)
        return;
    // With wrapping off, since only the last row of a long line could be redrawn.
    std::fputs(fmt::format("\r\x1b[?7l{}\x1b[K\x1b[?7h", printable(status)).c_str(), stderr);
    showsStatus = true;
}

void showOrLogStatus(std::string_view status) {
    if (chosenReporting == Reporting::Bar && isatty(STDERR_FILENO) == 0)
        printMessage(status);
    else
        showStatus(status);
}

void wipeStatus() {
    if (showsStatus.exchange(false))
        std::fputs("\r\x1b[K", stderr);
}

void printResult(std::string_view text) {
    wipeStatus();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error("standard output cannot be written: {}", std::strerror(errno));
}

} // namespace raystage
