#include "plugins/host/import_record.h"

#include <QString>

#include <algorithm>

namespace raystage {
namespace {

std::string_view because(ImportReport::Reason reason) {
    using enum ImportReport::Reason;
    return reason == Option ? "as you chose" : (reason == File ? "as the file says" : "as is usual for the format");
}

/// Which textures are found or missing is left out, as that changes.
std::vector<std::string> sentencesOf(const ImportReport& report) {
    std::vector<std::string> lines{
        fmt::format("Units: one is {:g} m, {}", report.metresPerUnit, because(report.unitsReason)),
        fmt::format("Up axis: {}, {}", report.upAxis, because(report.upAxisReason))};
    for (const auto& [named, used] : report.substitutedTextures)
        lines.push_back(fmt::format("Texture substituted: {} for {}", used.filename().string(), named));
    for (const std::string& loss : report.dropped)
        lines.push_back("Dropped or approximated: " + loss);
    for (std::string& line : lines)
        line = QString::fromStdString(line).toStdString(); // a scene file holds only UTF-8
    return lines;
}

} // namespace

ModelRecord withReport(ModelRecord request, const ImportReport& report) {
    request.report = sentencesOf(report);
    std::ranges::transform(report.sideFiles, std::back_inserter(request.sideFiles), linkTo);
    return request;
}

} // namespace raystage
