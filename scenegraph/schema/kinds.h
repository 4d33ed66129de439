#pragma once

#include "scenegraph/schema/property.h"

#include <span>

namespace raystage {

enum class Family { Settings, Material, Group, Shape, Light, Camera, Variant };

struct KindInfo {
    Kind kind;
    Family family;
    std::string_view key;                    ///< its name in files
    std::vector<const Property*> properties; ///< in the order in which they are shown and saved

    const Property* find(std::string_view propertyKey) const;
    bool has(const Property& property) const;
    /// Nodes are what the hierarchy holds.
    bool isNode() const {
        return family != Family::Settings && family != Family::Material && family != Family::Variant;
    }
};

inline constexpr std::size_t kindCount = static_cast<std::size_t>(Kind::Variant) + 1;

std::span<const KindInfo> allKinds();
const KindInfo& infoOf(Kind kind);

} // namespace raystage
