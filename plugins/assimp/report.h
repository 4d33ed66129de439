#pragma once

#include "plugins/api/plugin.h"

#include <map>
#include <set>

namespace raystage::importer {

// Faults that several readers find. The report joins only those that have the same words.
inline constexpr const char* pointsAndLinesLeftOut = "points and lines have no surface and were left out";
inline constexpr const char* curvesLeftOut = "curves and NURBS surfaces are not supported and were left out";

/// Gathers warnings, so that one fault in a thousand materials makes one line.
class Report {
public:
    explicit Report(const plugin::Host& host) : host_(host) {}

    /// `subject` is the name of what it happened to, if anything.
    void note(const std::string& fault, const std::string& subject = {});
    void noteSideFile(const std::filesystem::path& file) const { host_.noteSideFile(file); }
    void noteSubstitute(const std::string& named, const std::filesystem::path& used) const {
        host_.noteSubstitute(named, used);
    }
    void send() const;

private:
    const plugin::Host& host_;
    std::map<std::string, std::set<std::string>> subjectsByFault_;
};

} // namespace raystage::importer
