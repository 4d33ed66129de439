#include "plugins/exporters/export_images.h"

#include "plugins/host/pixels.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/srgb.h"

#include <algorithm>

namespace raystage {
namespace {

using namespace keys::material;

/// One channel of the image that is being made.
struct Ingredient {
    ImageSource image;
    int from, to;
    bool isStoredAsSrgb, wantsSrgb, isInverted;
    double black, white; ///< what these become

    bool changesNothing() const {
        return from == to && isStoredAsSrgb == wantsSrgb && !isInverted && black == 0 && white == 1;
    }
};

Ingredient ingredientOf(const Entity& material, const ImageRecipe& recipe, int channel) {
    constexpr int green = 1, alphaChannel = 3;
    const TextureSlot& map = *recipe.maps[channel];
    const int from = map.isScalar ? int(material.get(map.channel)) : channel;
    const ColorSpace space = material.get(map.colorSpace);
    const bool isColor = map.input && map.input->type == Type::Color;
    return {material.get(map.image),
            from,
            channel,
            from != alphaChannel && (space == ColorSpace::Srgb || (space == ColorSpace::Automatic && isColor)),
            channel != alphaChannel && recipe.isSrgb,
            &map == &normalMap && channel == green && material.get(normalFormat) == NormalFormat::DirectX,
            recipe.factors[channel] * material.get(map.colorB)[from % 3],
            recipe.factors[channel] * material.get(map.colorA)[from % 3]};
}

auto layoutOf(const Entity& material, const TextureSlot& map) {
    return std::tuple(material.get(map.coordinates), material.get(map.offset), material.get(map.scale),
                      material.get(map.rotation), material.get(map.wrapU), material.get(map.wrapV));
}

void addIngredient(const Ingredient& ingredient, const Pixels& source, Pixels& target) {
    std::array<std::uint8_t, 256> levels{};
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const double stored = ingredient.isInverted ? 1 - level / 255.0 : level / 255.0;
        const double linear = ingredient.isStoredAsSrgb && !source.isLinear ? decodeSrgb(stored) : stored;
        const double value = std::min(std::lerp(ingredient.black, ingredient.white, linear), 1.0);
        levels[level] = std::lrint(255 * (ingredient.wantsSrgb ? encodeSrgb(value) : value));
    }
    const std::size_t width = target.width, height = target.height;
    for (std::size_t y = 0; y < height; ++y)
        for (std::size_t x = 0; x < width; ++x)
            target.values[y * width + x][ingredient.to] =
                levels[source.at(x * source.width / width, y * source.height / height)[ingredient.from]];
}

/// Empty unless the ingredients are one PNG or JPEG file, as it is.
ImageSource unchanged(const std::vector<Ingredient>& ingredients) {
    const ImageSource& image = ingredients.front().image;
    if (!std::ranges::all_of(ingredients,
                             [&](const Ingredient& one) { return one.image == image && one.changesNothing(); }))
        return {};
    const std::string bytes = image.bytes() ? *image.bytes() : readFile(image.name());
    if (bytes.starts_with("\x89PNG"))
        return ImageSource::embedded(bytes, "png");
    return bytes.starts_with("\xFF\xD8") ? ImageSource::embedded(bytes, "jpg") : ImageSource();
}

ImageSource combined(const std::vector<Ingredient>& ingredients) {
    std::map<std::string, Pixels> sources;
    Pixels target;
    for (const Ingredient& ingredient : ingredients) {
        Pixels& source = sources[ingredient.image.name()];
        if (source.values.empty())
            source = decodeImage(ingredient.image);
        target.width = std::max(target.width, source.width);
        target.height = std::max(target.height, source.height);
    }
    target.values.assign(std::size_t(target.width) * target.height, glm::u8vec4(255));
    for (const Ingredient& ingredient : ingredients)
        addIngredient(ingredient, sources[ingredient.image.name()], target);
    return ImageSource::embedded(encodePng(target), "png");
}

} // namespace

ImageRecipe ImageRecipe::inChannel(const TextureSlot& map, Channel channel) {
    ImageRecipe recipe;
    recipe.maps[std::size_t(channel)] = &map;
    return recipe;
}

bool ImagePacker::canExport(const Entity& material, const TextureSlot& map) {
    const ImageSource& image = material.get(map.image);
    if (image.empty())
        return false;
    if (!image.isFile() || material.get(map.coordinates) == Coordinates::Box)
        job_.note("patterns and box-projected maps were left out", material);
    else if (image.isMissing())
        job_.note("maps whose images are missing were left out", material);
    else
        return true;
    return false;
}

std::optional<ExportedImage> ImagePacker::pack(const Entity& material, ImageRecipe recipe) {
    const TextureSlot* layout = nullptr;
    std::vector<Ingredient> ingredients;
    std::string key;
    for (int channel = 0; channel < 4; ++channel) {
        const TextureSlot* map = recipe.maps[channel];
        if (!map)
            continue;
        if (!canExport(material, *map)) {
            key += "white ";
            continue;
        }
        layout = layout ? layout : map;
        if (layoutOf(material, *map) != layoutOf(material, *layout))
            job_.note("maps that must share one image now also share its placement", material);
        const Ingredient& one = ingredients.emplace_back(ingredientOf(material, recipe, channel));
        key += fmt::format("{} {} {} {} {} {} {} {} ", one.image.name(), one.from, one.to, one.isStoredAsSrgb,
                           one.wantsSrgb, one.isInverted, one.black, one.white);
    }
    if (!layout)
        return std::nullopt;
    // A channel that the format reads, and that has no image, must be white.
    const bool isComplete = std::ssize(ingredients) == 4 - std::ranges::count(recipe.maps, nullptr);
    try {
        ImageSource& image = packed_[key];
        if (image.empty() && isComplete)
            image = unchanged(ingredients);
        if (image.empty())
            image = combined(ingredients);
        return ExportedImage{image, layout};
    } catch (const Error& failure) {
        job_.note(fmt::format("a map was left out ({})", failure.what()), material);
        return std::nullopt;
    }
}

} // namespace raystage
