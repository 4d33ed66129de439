#include "plugins/host/regeneration.h"

namespace raystage {
namespace {

Options keptOptions(const Plugin& generator, const Recipe& recipe, Warnings& warnings) {
    try {
        return optionsOf(generator, recipe);
    } catch (const Error& outdated) {
        warnings.push_back(fmt::format("{}; the defaults are used", outdated.what()));
        return defaultsOf(generator);
    }
}

} // namespace

CommandResult regenerate(const Plugin& generator, const OptionChanges& changes, const Scene& scene,
                         const std::vector<Id>& nodes, const std::stop_token& stop) {
    using keys::shape::mesh;
    using keys::shape::recipe;
    std::map<std::string, std::vector<Id>> byRecipe;
    for (const Id id : nodes)
        if (const std::string& text = scene.at(id).get(recipe); !text.empty())
            byRecipe[text].push_back(id);

    CommandResult result;
    std::map<Id, Entity> made;
    for (const auto& [text, ids] : byRecipe) {
        const Recipe old = parseRecipe(text);
        if (old.plugin != generator.id)
            continue;
        const Generated fresh =
            runGenerator(generator, changed(keptOptions(generator, old, result.warnings), changes), stop);
        if (fresh.node.kind != Kind::Mesh)
            throw Error("{}: it no longer gives a mesh", generator.name);
        result.warnings.insert(result.warnings.end(), fresh.warnings.begin(), fresh.warnings.end());
        for (const Id id : ids)
            made.emplace(id, fresh.node);
    }
    // In the order of the IDs, so that the edits of one drag match and join into one undo step.
    for (const auto& [id, node] : made)
        append(result.edits, {setTo(id, mesh, node.get(mesh)), setTo(id, recipe, node.get(recipe))});
    return result;
}

} // namespace raystage
