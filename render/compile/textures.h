#pragma once

#include "render/image/texels.h"
#include "render/kernel/texture.h"
#include "scenegraph/schema/entity.h"

namespace raystage {

/// A texture that repeats sideways, with UVs from the image's top left. The texels must outlive it.
kernel::Texture textureOf(const Texels& texels, bool isColor);

/// A texture laid out as a material's slot says.
kernel::Texture textureOf(const Texels& texels, bool isColor, const Entity& material, const TextureSlot& slot);

} // namespace raystage
