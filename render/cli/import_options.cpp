#include "render/cli/import_options.h"

#include "render/cli/commands.h"
#include "scenegraph/io/relink.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include <charconv>

namespace raystage {
namespace {

std::optional<double> metresPer(const std::string& unit) {
    constexpr double least = 1e-9, most = 1e9;
    const std::map<std::string, std::optional<double>> named{{"auto", std::nullopt}, {"m", 1},       {"cm", 0.01},
                                                             {"mm", 0.001},          {"in", 0.0254}, {"ft", 0.3048}};
    if (named.contains(unit))
        return named.at(unit);
    double metres = 0;
    const char* end = unit.data() + unit.size();
    if (std::from_chars(unit.data(), end, metres).ptr == end && metres >= least && metres <= most)
        return metres;
    throw UsageError("--units {}: expected auto, m, cm, mm, in, ft, or metres from {} to {:g}", unit, least, most);
}

UpAxis axisNamed(const std::string& name) {
    const std::map<std::string, UpAxis> named{{"auto", UpAxis::Automatic}, {"y", UpAxis::Y}, {"z", UpAxis::Z}};
    const auto found = named.find(CLI::detail::to_lower(name));
    if (found == named.end())
        throw UsageError("--up {}: expected auto, y or z", name);
    return found->second;
}

} // namespace

void addImportOptions(CLI::App& command, ImportOptions& options) {
    command
        .add_option_function<std::string>(
            "--units", [&options](const std::string& unit) { options.metresPerUnit = metresPer(unit); },
            "The length of one unit of the model.")
        ->type_name("auto|m|cm|mm|in|ft|METRES");
    command
        .add_option_function<std::string>(
            "--up", [&options](const std::string& name) { options.up = axisNamed(name); },
            "The axis of the model that points up.")
        ->type_name("auto|y|z");
    command.add_flag("--ground", options.grounds, "Move the model so that it stands on the origin.");
}

LoadedInput loadInput(const std::filesystem::path& file, const ImportOptions& options) {
    if (isSceneFile(file) && options != ImportOptions())
        throw UsageError("{}: --units, --up and --ground are for models, and this is a scene", file.string());
    return loadSceneOrModel(file, {}, options);
}

void refuseMissingFiles(const Scene& scene, const LoadedInput& loaded) {
    FileSet missing = missingFilesOf(scene);
    for (const std::filesystem::path& file :
         loaded.report ? loaded.report->sideFiles : std::vector<std::filesystem::path>())
        if (std::error_code unknown; !std::filesystem::exists(file, unknown))
            missing.insert(file);
    if (!missing.empty())
        throw Error("--strict: {} {} missing",
                    fmt::join(std::vector<std::string>(missing.begin(), missing.end()), ", "),
                    missing.size() == 1 ? "is" : "are");
}

} // namespace raystage
