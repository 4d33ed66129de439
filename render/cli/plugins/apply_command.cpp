#include "plugins/host/catalog.h"
#include "plugins/host/export.h"
#include "plugins/host/regeneration.h"
#include "render/cli/commands.h"
#include "render/cli/plugins/picture_file.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/names.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace {

struct ApplyCall {
    std::string plugin, input, output;
    std::vector<std::string> options, selection;
};

std::vector<Id> nodesNamed(const Scene& scene, const std::vector<std::string>& names) {
    std::set<Id> found;
    const std::vector<const Entity*> nodes = scene.descendantsOf(Id::None);
    for (const std::string& name : names) {
        if (std::ranges::count(nodes, name, &Entity::name) == 0)
            throw UsageError("--select: the scene has no object called \"{}\"", name);
        for (const Entity* node : nodes)
            if (node->name() == name)
                found.insert(node->id);
    }
    return {found.begin(), found.end()};
}

class Application {
public:
    explicit Application(const ApplyCall& call)
        : call_(call), plugin_(PluginCatalog().withId(call.plugin)),
          changes_(forOption("--option", [&] { return parseOptionChanges(plugin_, call.options); })),
          options_(changed(defaultsOf(plugin_), changes_)) {}

    void run() const {
        check();
        if (filtersPicture())
            return filterPicture();
        const LoadedScene loaded = load();
        printWarnings(call_.input, loaded.warnings);
        const Scene& scene = loaded.scene;
        const std::vector<Id> selection = nodesNamed(scene, call_.selection);
        if (plugin_.kind == PluginKind::Exporter)
            return printWarnings(call_.output, runExporter(plugin_, options_, scene, call_.output, {}, selection));
        const CommandResult result = editsFor(scene, selection);
        printWarnings(plugin_.name, result.warnings);
        const Scene after = applyEdits(scene, result.edits).scene;
        if (isSceneFile(call_.output))
            saveScene(after, call_.output);
        else
            printWarnings(call_.output, exportModel(after, call_.output));
    }

private:
    bool filtersPicture() const { return plugin_.kind == PluginKind::Filter && !isSceneFile(call_.output); }

    void check() const {
        const PluginKind kind = plugin_.kind;
        if (call_.input.empty() && kind != PluginKind::Generator && kind != PluginKind::Command)
            throw UsageError("the {} \"{}\" needs an INPUT", nameOf(kind), plugin_.id);
        if (!call_.selection.empty() && (kind == PluginKind::Importer || kind == PluginKind::Filter))
            throw UsageError("--select: the {} \"{}\" takes no selection", nameOf(kind), plugin_.id);
        if (filtersPicture())
            forOption("--output", [&] { pictureFormatOf(call_.output); });
        else if (kind != PluginKind::Exporter && !isSceneFile(call_.output))
            forOption("--output", [&] { PluginCatalog().forFile(call_.output, PluginKind::Exporter); });
        if (filtersPicture() && isSceneFile(call_.input))
            throw UsageError("a filter goes from a picture to a picture, or from a scene to a scene that keeps it");
        if (kind == PluginKind::Exporter || (!filtersPicture() && !isSceneFile(call_.output)))
            refuseToReplaceInput(call_.input, call_.output);
        checkWritable(call_.output);
    }

    LoadedScene load() const {
        if (plugin_.kind == PluginKind::Importer)
            return runImporter(plugin_, options_, call_.input);
        return call_.input.empty() ? LoadedScene{Scene()} : LoadedScene(loadSceneOrModel(call_.input));
    }

    CommandResult editsFor(const Scene& scene, const std::vector<Id>& selection) const {
        switch (plugin_.kind) {
        case PluginKind::Generator:
            return selection.empty() ? addGenerated(scene) : changeGenerated(scene, selection);
        case PluginKind::Command:
            return runCommand(plugin_, options_, scene, selection);
        case PluginKind::Filter: {
            std::vector<Recipe> filters = parseRecipes(scene.render().get(keys::render::imageFilters));
            filters.push_back(recipeOf(plugin_, options_));
            return {{setTo(Id::Render, keys::render::imageFilters, textOf(filters))}};
        }
        default:
            return {};
        }
    }

    CommandResult addGenerated(const Scene& scene) const {
        auto [node, warnings] = runGenerator(plugin_, options_);
        node.id = scene.nextId();
        return {{Add{node.set(keys::name, unusedName(scene, node.name()))}}, warnings};
    }

    CommandResult changeGenerated(const Scene& scene, const std::vector<Id>& selection) const {
        CommandResult result = regenerate(plugin_, changes_, scene, selection);
        if (result.edits.empty())
            throw UsageError("--select: none of these is a mesh that \"{}\" generated", plugin_.id);
        return result;
    }

    void filterPicture() const {
        auto [picture, format] = readPictureFile(call_.input);
        printWarnings(plugin_.name, runFilter(plugin_, options_, picture.width, picture.height, picture.pixels));
        exportPicture(picture, call_.output, format);
    }

    const ApplyCall& call_;
    Plugin plugin_;
    OptionChanges changes_;
    Options options_;
};

} // namespace

void addApplyCommand(CLI::App& app) {
    const auto call = std::make_shared<ApplyCall>();
    CLI::App& command = *app.add_subcommand("apply", "Run one plugin, with options.");
    command.add_option("PLUGIN", call->plugin, "Its ID, as `raystage plugins` lists it.")->required()->type_name("");
    command.add_option("INPUT", call->input, "A scene, a model, or a picture for a filter. A generator needs none.")
        ->type_name("");
    command.add_option("-o,--output", call->output, "A scene, a model, or a picture from a filter.")
        ->required()
        ->type_name("FILE");
    command.add_option("--option", call->options, "One of those that `raystage plugins PLUGIN` lists. Repeatable.")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false)
        ->take_all();
    command.add_option("--select", call->selection, "Objects to work on; a generator makes them anew. Repeatable.")
        ->type_name("NAME")
        ->allow_extra_args(false)
        ->take_all();
    command.callback([call] { Application(*call).run(); });
}

} // namespace raystage
