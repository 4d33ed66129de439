#include "plugins/assimp/report.h"

#include <fmt/ranges.h>

#include <ranges>

namespace raystage::importer {

void Report::note(const std::string& fault, const std::string& subject) {
    std::set<std::string>& subjects = subjectsByFault_[fault];
    if (!subject.empty())
        subjects.insert('"' + subject + '"');
}

void Report::send() const {
    constexpr std::size_t mostNamed = 8;
    for (const auto& [fault, subjects] : subjectsByFault_) {
        std::string line = fault;
        if (!subjects.empty())
            line += fmt::format(": {}", fmt::join(subjects | std::views::take(mostNamed), ", "));
        if (subjects.size() > mostNamed)
            line += fmt::format(" and {} more", subjects.size() - mostNamed);
        host_.warn(line);
    }
}

} // namespace raystage::importer
