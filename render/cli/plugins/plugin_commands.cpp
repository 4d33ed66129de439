#include "plugins/host/catalog.h"
#include "plugins/host/conversation.h"
#include "render/cli/commands.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/files.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace raystage {
namespace {

struct ListCall {
    std::string id;
    bool asJson = false;
};

Json toJson(const Option& option) {
    Json json{
        {"key", option.key}, {"type", nameOf(option.type)}, {"default", valueToJson(option, option.defaultValue, {})}};
    if (option.type == Type::Choice)
        json["choices"] = option.choices;
    else if (option.type != Type::Toggle && option.type != Type::Text)
        json.update({{"minimum", option.minimum}, {"maximum", option.maximum}, {"unit", option.unit}});
    json["help"] = option.help;
    return json;
}

Json toJson(const Plugin& plugin) {
    Json options = Json::array();
    for (const Option& option : plugin.options)
        options.push_back(toJson(option));
    return {{"id", plugin.id},
            {"name", plugin.name},
            {"kind", nameOf(plugin.kind)},
            {"version", plugin.version},
            {"help", plugin.help},
            {"manifest", textOfPath(plugin.manifest)},
            {"usable", plugin.problem.empty()},
            {"problem", plugin.problem},
            {"extensions", plugin.extensions},
            {"options", options}};
}

std::string summaryOf(const Plugin& plugin) {
    std::string title = plugin.name + (plugin.version.empty() ? "" : " " + plugin.version);
    if (!plugin.extensions.empty())
        title += fmt::format(" ({})", fmt::join(plugin.extensions, " "));
    return printable(fmt::format("{:<12} {:<10} {}", plugin.id, nameOf(plugin.kind), title)) + '\n' +
           (plugin.problem.empty() ? "" : "    cannot be used: " + printable(plugin.problem) + '\n');
}

std::string detailsOf(const Plugin& plugin) {
    std::string text = printable(plugin.manifest.string()) + '\n';
    if (!plugin.help.empty())
        text += '\n' + printable(plugin.help) + '\n';
    for (const Option& option : plugin.options) {
        const std::string unit = option.unit.empty() ? "" : fmt::format(", in {}", option.unit);
        text += fmt::format("\n  {}\n      {}\n",
                            printable(fmt::format("{}: {}{}; by default {}", option.key, describeValues(option), unit,
                                                  valueToJson(option, option.defaultValue, {}).dump())),
                            printable(option.help));
    }
    return text;
}

void list(const ListCall& call) {
    const PluginCatalog catalog;
    std::vector<Plugin> plugins = catalog.all();
    std::erase_if(plugins, [&](const Plugin& plugin) { return !call.id.empty() && plugin.id != call.id; });
    if (plugins.empty() && !call.id.empty())
        catalog.withId(call.id);
    Json all = Json::array();
    for (Plugin& plugin : plugins) {
        plugin.problem = problemOf(plugin);
        if (call.asJson)
            all.push_back(toJson(plugin));
        else
            printResult(summaryOf(plugin) + (call.id.empty() ? "" : detailsOf(plugin)));
    }
    if (call.asJson)
        printResult(all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

} // namespace

void addPluginCommands(CLI::App& app) {
    const auto call = std::make_shared<ListCall>();
    CLI::App& command = *app.add_subcommand("plugins", "List the installed plugins, and say why any cannot be used.");
    command.add_option("PLUGIN", call->id, "Describes only this one, with its options.")->type_name("");
    command.add_flag("--json", call->asJson, "As a JSON list.");
    command.callback([call] { list(*call); });
}

} // namespace raystage
