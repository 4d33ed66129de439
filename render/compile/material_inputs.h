#pragma once

#include "render/kernel/material.h"
#include "scenegraph/schema/entity.h"

namespace raystage {

/// A map that has an effect under the material's model, and the input that it goes to.
struct BoundSlot {
    const TextureSlot* slot;
    kernel::Map::Use use;
    std::uint32_t input;
};

/// A material's values in the kernels' terms. What its model does not have is left neutral.
struct MaterialInputs {
    explicit MaterialInputs(const Entity& material);

    kernel::FullInputs<float> constant{};
    std::vector<BoundSlot> slots; ///< apart from alpha's
    kernel::ShadingKind kind;
};

} // namespace raystage
