#include "render/cli/farm/task_log.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace raystage {

TaskLog readTaskLog(const std::filesystem::path& file) {
    std::ifstream stream(file);
    TaskLog log{.exists = stream.is_open()};
    for (std::string line; std::getline(stream, line);) {
        nlohmann::json event = nlohmann::json::parse(line, nullptr, false);
        if (!event.is_object()) {
            log.lastWords = line;
        } else if (event["percent"].is_number()) {
            log.percent = std::clamp(event["percent"].get<int>(), 0, 100);
            log.lastWords.clear();
        } else if (event["text"].is_string()) {
            (event["event"] == "warning" ? log.warnings.emplace_back() : log.lastWords) = event["text"];
        }
    }
    return log;
}

} // namespace raystage
