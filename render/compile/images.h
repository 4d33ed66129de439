#pragma once

#include "render/image/texels.h"
#include "render/kernel/material.h"
#include "scenegraph/schema/entity.h"

namespace raystage {

/// An image that repeats sideways only. The texels must outlive it.
kernel::Image imageOf(const Texels& texels, bool isSrgb);

/// Each new texel is the mean of a probe for each old one, so that no small sun is missed. The texels are floats.
Texels resized(const kernel::Image& image, int width, int height);

/// Whether a slot's image is loaded as sRGB. One that is read only for its alpha is, to share the colour map's copy.
bool loadsAsSrgb(const Entity& material, const TextureSlot& slot);

/// A material's map, laid out as its slot says. Patterns have no texels.
kernel::Texture textureOf(const Entity& material, const TextureSlot& slot, const Texels* texels);

} // namespace raystage
