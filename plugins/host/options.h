#pragma once

#include "plugins/host/manifest.h"

#include <map>

namespace raystage {

Options defaultsOf(const Plugin& plugin);

/// Throws an Error that lists the plugin's options, if it has no such one.
std::size_t indexOfOption(const Plugin& plugin, std::string_view key);

/// New values, by the indices of their options.
using OptionChanges = std::map<std::size_t, Value>;

Options changed(Options options, const OptionChanges& changes);

/// Reads `KEY=VALUE` as it is typed.
OptionChanges parseOptionChanges(const Plugin& plugin, const std::vector<std::string>& assignments);

/// A plugin and its options as a scene keeps them, which it can do whether or not the plugin is installed.
struct Recipe {
    std::string plugin;         ///< its ID
    std::string options = "{}"; ///< a JSON object

    bool operator==(const Recipe&) const = default;
};

/// Holds every option, so that a plugin's later defaults change no scene.
Recipe recipeOf(const Plugin& plugin, const Options& options);
/// Throws if the recipe gives an option that the plugin does not have, or a value that it does not allow.
Options optionsOf(const Plugin& plugin, const Recipe& recipe);

// The text of the `recipe` and `image_filters` properties. Reading throws if it is not what writing gives.
std::string textOf(const Recipe& recipe);
Recipe parseRecipe(std::string_view text);
std::string textOf(const std::vector<Recipe>& recipes);
std::vector<Recipe> parseRecipes(std::string_view text);

} // namespace raystage
