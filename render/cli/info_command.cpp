#include "render/cli/commands.h"
#include "render/cli/import_options.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/entity_json.h"
#include "scenegraph/model/objects.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <future>
#include <set>

namespace raystage {
namespace {

struct InfoCall {
    std::string input;
    ImportOptions import;
    bool asJson = false;
};

/// Counts the distinct images that are there, and warns of the rest.
std::size_t countImages(const Scene& scene, Warnings& warnings) {
    std::vector<ImageSource> images;
    for (const Entity* entity : scene.all())
        for (const Property* property : entity->info().properties)
            if (property->type == Type::Image)
                images.push_back(std::get<ImageSource>(entity->value(*property)));
    std::set<std::string> found, missing;
    for (const ImageSource& image : images)
        if (std::error_code unknown; image.isFile())
            (image.bytes() || std::filesystem::exists(image.name(), unknown) ? found : missing).insert(image.name());
    for (const std::string& name : missing)
        warnings.push_back(fmt::format("the image {} is missing", name));
    return found.size();
}

Json describe(const ImportReport& report) {
    Json substituted = Json::array();
    for (const auto& [named, used] : report.substitutedTextures)
        substituted.push_back({{"named", named}, {"used", used.string()}});
    return {{"metres_per_unit", report.metresPerUnit},
            {"units_from", nameOf(report.unitsReason)},
            {"up_axis", report.upAxis},
            {"up_axis_from", nameOf(report.upAxisReason)},
            {"textures_found", report.foundTextures},
            {"textures_substituted", substituted},
            {"textures_missing", report.missingTextures},
            {"dropped", report.dropped},
            {"side_files", std::vector<std::string>(report.sideFiles.begin(), report.sideFiles.end())}};
}

Json namesOf(const Scene& scene, Kind kind) {
    Json names = Json::array();
    for (const Entity* entity : scene.all(kind))
        names.push_back(entity->name());
    return names;
}

Json describe(const LoadedInput& loaded) {
    const Scene& scene = loaded.scene;
    const std::vector<PlacedNode> shapes = visibleNodes(scene, Family::Shape);
    std::future<double> area = std::async(std::launch::async, areaOf, std::span(shapes));
    const Bounds bounds = boundsOf(shapes);
    const auto toJson = [](glm::dvec3 point) { return Json{point.x, point.y, point.z}; };
    const Json cameraNames = namesOf(scene, Kind::Camera);
    Warnings warnings = loaded.warnings;
    const std::size_t textures = loaded.report ? loaded.report->foundTextures.size() : countImages(scene, warnings);
    return {{"triangles", triangleCountOf(shapes)},
            {"bounds", bounds.empty() ? Json() : Json{toJson(bounds.min), toJson(bounds.max)}},
            {"area", area.get()},
            {"objects", shapes.size()},
            {"materials", scene.all(Kind::Material).size()},
            {"textures", textures},
            {"lights", visibleNodes(scene, Family::Light).size()},
            {"cameras", cameraNames.size()},
            {"camera_names", cameraNames},
            {"variants", namesOf(scene, Kind::Variant)},
            {"warnings", warnings},
            {"import", loaded.report ? describe(*loaded.report) : Json()}};
}

void info(const InfoCall& call) {
    Json facts = describe(loadInput(call.input, call.import));
    // File names need not be UTF-8, and JSON must.
    const auto text = [](const Json& json, int indent) {
        return json.dump(indent, ' ', false, Json::error_handler_t::replace);
    };
    if (call.asJson) {
        printResult(text(facts, 2) + "\n");
        return;
    }
    printWarnings(call.input, facts["warnings"]);
    if (const Json report = facts["import"]; !report.is_null())
        for (const char* key : {"metres_per_unit", "up_axis"})
            facts[key] = report[key];
    facts.erase("warnings");
    facts.erase("import");
    for (const auto& [key, value] : facts.items())
        printResult(fmt::format("{:<17}{}\n", labelOf(key), text(value, -1)));
}

} // namespace

void addInfoCommand(CLI::App& app) {
    const auto call = std::make_shared<InfoCall>();
    CLI::App& command = *app.add_subcommand("info", "Describe a scene or a model as it is read, before any staging.");
    command.add_option("INPUT", call->input, "A .raystage scene or a model.")->required()->type_name("");
    command.add_flag("--json", call->asJson, "Print one JSON object.");
    addImportOptions(command, call->import);
    command.callback([call] { info(*call); });
}

} // namespace raystage
