#include "render/cli/plugins/image_filters.h"

#include "plugins/host/catalog.h"
#include "plugins/host/runs.h"

namespace raystage {
namespace {

std::pair<Plugin, Options> filterFor(const Recipe& recipe) {
    return concerning(keys::render::imageFilters.key, [&] {
        const Plugin filter = PluginCatalog().withId(recipe.plugin, PluginKind::Filter);
        return std::pair(filter, optionsOf(filter, recipe));
    });
}

void attempt(Warnings* warnings, const std::function<void()>& step) {
    try {
        step();
    } catch (const Error& failure) {
        if (!warnings)
            throw;
        warnings->push_back(fmt::format("an image filter was left out: {}", failure.what()));
    }
}

} // namespace

void checkImageFilters(const Scene& scene) {
    for (const Recipe& recipe : parseRecipes(scene.render().get(keys::render::imageFilters)))
        filterFor(recipe);
}

Picture applyImageFilters(Picture picture, const Scene& scene, const std::stop_token& stop, Warnings* warnings) {
    std::vector<Recipe> recipes;
    attempt(warnings, [&] { recipes = parseRecipes(scene.render().get(keys::render::imageFilters)); });
    for (const Recipe& recipe : recipes)
        attempt(warnings, [&] {
            const auto [filter, options] = filterFor(recipe);
            const Warnings said = runFilter(filter, options, picture.width, picture.height, picture.pixels, stop);
            if (warnings)
                warnings->insert(warnings->end(), said.begin(), said.end());
        });
    return picture;
}

} // namespace raystage
