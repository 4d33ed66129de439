#pragma once

#include "scenegraph/model/edit.h"

namespace raystage {

/// A property of an entity that holds an image file, linked or embedded.
struct ImageUse {
    const Entity* entity; ///< lasts as long as the scene
    const Property* property;

    const ImageSource& image() const { return std::get<ImageSource>(entity->value(*property)); }
    Set replacedBy(const ImageSource& other) const { return {entity->id, property, other}; }
};

std::vector<ImageUse> imageUsesIn(const Scene& scene);

/// The mesh or the embedded image that a value keeps in memory. Equal names mean shared bytes.
struct HeldAsset {
    std::string_view name; ///< lasts as long as the value
    std::size_t bytes;
};

std::optional<HeldAsset> assetHeldBy(const Value& value);

} // namespace raystage
