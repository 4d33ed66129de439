#include "render/compile/images.h"

#include "render/compile/conversions.h"

#include <glm/trigonometric.hpp>
#include <tbb/parallel_for.h>

namespace raystage {
namespace {

using kernel::Edge;

Edge edgeOf(Wrap wrap) {
    return wrap == Wrap::Repeat ? Edge::Repeat : (wrap == Wrap::Clamp ? Edge::Clamp : Edge::Mirror);
}

kernel::Source sourceOf(Pattern pattern) {
    using enum kernel::Source;
    return std::array{Checker, Noise, VertexColor, Image}[std::size_t(pattern)];
}

bool readsAlpha(const Entity& material, const TextureSlot& slot) {
    return slot.isScalar && material.get(slot.channel) == Channel::Alpha;
}

} // namespace

kernel::Image imageOf(const Texels& texels, bool isSrgb) {
    kernel::Image image{isSrgb, static_cast<kernel::TexelType>(texels.values.index()), Edge::Repeat, Edge::Clamp};
    for (const Texels* level = &texels; level && image.levelCount < kernel::Image::mostLevels;
         level = level->smaller.get())
        image.levels[image.levelCount++] = {
            std::visit([](const auto& values) -> const void* { return values.data(); }, level->values), level->width,
            level->height};
    return image;
}

Texels resized(const kernel::Image& image, int width, int height) {
    const int across = (image.levels[0].width + width - 1) / width,
              down = (image.levels[0].height + height - 1) / height;
    std::vector<float> values(std::size_t(4) * width * height);
    tbb::parallel_for(0, height, [&](int row) {
        for (int y = row * down; y < (row + 1) * down; ++y) {
            for (int x = 0; x < width * across; ++x) {
                const auto probe = kernel::bilinear<true, float>(
                    image, {(x + 0.5f) / (width * across), (y + 0.5f) / (height * down)}, true);
                for (int channel = 0; channel < 3; ++channel)
                    values[4 * (std::size_t(row) * width + x / across) + channel] +=
                        kernel::itemOf<float>(probe, channel) / (across * down);
            }
        }
    });
    return {width, height, std::move(values)};
}

bool loadsAsSrgb(const Entity& material, const TextureSlot& slot) {
    const ColorSpace space = material.get(slot.colorSpace);
    const bool isColor = slot.input && slot.input->type == Type::Color;
    return readsAlpha(material, slot) || space == ColorSpace::Srgb || (space == ColorSpace::Automatic && isColor);
}

kernel::Texture textureOf(const Entity& material, const TextureSlot& slot, const Texels* texels) {
    using enum kernel::CoordinateSet;
    const auto tone = [&](const Key<glm::dvec3>& key) {
        const glm::dvec3 color = material.get(key);
        return toKernel(slot.isScalar ? glm::dvec3(color[int(material.get(slot.channel)) % 3]) : color);
    };
    kernel::Texture texture{.source = sourceOf(material.get(slot.image).pattern()),
                            .coordinates = std::array{Uv, SecondUv, Box}[std::size_t(material.get(slot.coordinates))],
                            .colorA = tone(slot.colorA),
                            .colorB = tone(slot.colorB)};
    if (texels)
        texture.image = imageOf(*texels, loadsAsSrgb(material, slot) && !readsAlpha(material, slot));
    texture.image.edgeX = edgeOf(material.get(slot.wrapU));
    texture.image.edgeY = edgeOf(material.get(slot.wrapV));
    texture.image.channel = static_cast<int>(material.get(slot.channel));

    // V points up the image, and its rows run down.
    const glm::vec2 scale = material.get(slot.scale), offset = material.get(slot.offset);
    const float angle = glm::radians(material.get(slot.rotation)), cosine = std::cos(angle), sine = std::sin(angle);
    texture.perU = {cosine * scale.x, -sine * scale.x};
    texture.perV = {-sine * scale.y, -cosine * scale.y};
    texture.zero = {offset.x, 1 - offset.y};
    return texture;
}

} // namespace raystage
