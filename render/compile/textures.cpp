#include "render/compile/textures.h"

#include "scenegraph/schema/srgb.h"

#include <glm/trigonometric.hpp>

namespace raystage {
namespace {

using kernel::Edge;

const float* byteLevels(bool isColor) {
    static const auto levels = [] {
        std::array<std::array<float, 256>, 2> both{};
        for (int byte = 0; byte < 256; ++byte) {
            both[0][byte] = byte / 255.0f;
            both[1][byte] = decodeSrgb(byte / 255.0);
        }
        return both;
    }();
    return levels[isColor].data();
}

Edge edgeOf(Wrap wrap) {
    return wrap == Wrap::Repeat ? Edge::Repeat : (wrap == Wrap::Clamp ? Edge::Clamp : Edge::Mirror);
}

} // namespace

kernel::Texture textureOf(const Texels& texels, bool isColor) {
    return {.texels = std::visit([](const auto& values) -> const void* { return values.data(); }, texels.values),
            .byteLevels = byteLevels(isColor),
            .width = texels.width,
            .height = texels.height,
            .type = static_cast<kernel::TexelType>(texels.values.index()),
            .edgeX = Edge::Repeat,
            .edgeY = Edge::Clamp,
            .perU = {1, 0},
            .perV = {0, 1}};
}

kernel::Texture textureOf(const Texels& texels, bool isColor, const Entity& material, const TextureSlot& slot) {
    kernel::Texture texture = textureOf(texels, isColor);
    texture.edgeX = edgeOf(material.get(slot.wrapU));
    texture.edgeY = edgeOf(material.get(slot.wrapV));
    texture.channel = static_cast<int>(material.get(slot.channel));

    // V points up the image, and its rows run down.
    const glm::vec2 scale = material.get(slot.scale), offset = material.get(slot.offset);
    const float angle = glm::radians(material.get(slot.rotation)), cosine = std::cos(angle), sine = std::sin(angle);
    texture.perU = {cosine * scale.x, -sine * scale.x};
    texture.perV = {-sine * scale.y, -cosine * scale.y};
    texture.zero = {offset.x, 1 - offset.y};
    return texture;
}

} // namespace raystage
