#pragma once

#include "plugins/api/importer.h"

#include <map>
#include <set>

namespace raystage::importer {

/// Gathers warnings, so that one fault in a thousand materials makes one line.
class Report {
public:
    /// `subject` is the name of what it happened to, if anything.
    void note(const std::string& fault, const std::string& subject = {});
    void sendTo(const plugin::Host& host) const;

private:
    std::map<std::string, std::set<std::string>> subjectsByFault_;
};

} // namespace raystage::importer
