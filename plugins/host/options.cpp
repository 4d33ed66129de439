#include "plugins/host/options.h"

#include "scenegraph/io/assignment.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <ranges>

namespace raystage {
namespace {

Recipe recipeFromJson(const Json& json) {
    if (!json.contains("plugin") || !json["plugin"].is_string() || !json.value("options", Json::object()).is_object())
        throw Error(R"(expected a plugin and its options, such as {{"plugin": "bloom", "options": {{}}}})");
    return {json["plugin"], json.value("options", Json::object()).dump()};
}

} // namespace

Options defaultsOf(const Plugin& plugin) {
    Options options;
    std::ranges::transform(plugin.options, std::back_inserter(options), &Option::defaultValue);
    return options;
}

std::size_t indexOfOption(const Plugin& plugin, std::string_view key) {
    const auto found = std::ranges::find(plugin.options, key, &Option::key);
    if (found != plugin.options.end())
        return found - plugin.options.begin();
    const std::string keys = fmt::to_string(fmt::join(plugin.options | std::views::transform(&Option::key), ", "));
    throw Error(R"(the plugin "{}" has no option "{}"; it has {})", plugin.id, key, keys.empty() ? "none" : keys);
}

Options changed(Options options, const OptionChanges& changes) {
    for (const auto& [index, value] : changes)
        options[index] = value;
    return options;
}

OptionChanges parseOptionChanges(const Plugin& plugin, const std::vector<std::string>& assignments) {
    OptionChanges changes;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos)
            throw Error("expected KEY=VALUE, not \"{}\"", assignment);
        const std::size_t index = indexOfOption(plugin, assignment.substr(0, equals));
        changes[index] = parseValue(Scene(), plugin.options[index], assignment.substr(equals + 1));
    }
    return changes;
}

Recipe recipeOf(const Plugin& plugin, const Options& options) {
    Json json = Json::object();
    for (std::size_t index = 0; index < options.size(); ++index)
        json[plugin.options[index].key] = valueToJson(plugin.options[index], options[index], {});
    return {plugin.id, json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Options optionsOf(const Plugin& plugin, const Recipe& recipe) {
    Options options = defaultsOf(plugin);
    const Json given = parseJson(recipe.options);
    for (const auto& [key, json] : given.items()) {
        const std::size_t index = indexOfOption(plugin, key);
        options[index] = concerning(plugin.name, [&] { return valueFromJson(plugin.options[index], json, {}); });
    }
    return options;
}

std::string textOf(const Recipe& recipe) {
    return fmt::format(R"({{"plugin":{},"options":{}}})", Json(recipe.plugin).dump(), recipe.options);
}

Recipe parseRecipe(std::string_view text) {
    return concerning(keys::shape::recipe.key, [&] { return recipeFromJson(parseJson(text)); });
}

std::string textOf(const std::vector<Recipe>& recipes) {
    const auto texts = recipes | std::views::transform([](const Recipe& recipe) { return textOf(recipe); });
    return recipes.empty() ? "" : fmt::format("[{}]", fmt::join(texts, ","));
}

std::vector<Recipe> parseRecipes(std::string_view text) {
    return concerning(keys::render::imageFilters.key, [&] {
        const Json list = text.empty() ? Json::array() : parseJson(text);
        if (!list.is_array())
            throw Error("it must be a list");
        std::vector<Recipe> recipes;
        std::ranges::transform(list, std::back_inserter(recipes), recipeFromJson);
        return recipes;
    });
}

} // namespace raystage
