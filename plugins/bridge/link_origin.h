#pragma once

#include "scenegraph/model/scene.h"

#include <map>
#include <unordered_map>

namespace raystage::bridge {

/// Of the values that a client last gave, by the name of the property or slot. A default has none.
using Fingerprints = std::map<std::string, std::string>;

/// What a linked entity's `origin` holds, a line each. Its own ID is there so that a copy is not taken for it.
struct Origin {
    Id id = Id::None;
    std::string source, key;
    Fingerprints fingerprints;

    std::string text() const;
};

Fingerprints fingerprintsIn(const Entity& linked);

/// Finds a scene's entities by the keys that one source gave them.
class LinkedEntities {
public:
    explicit LinkedEntities(std::string source) : source_(std::move(source)) {}

    /// Takes time in proportion to what differs from the last scene.
    void follow(const Scene& scene);
    const std::unordered_map<std::string, Id>& byKey() const { return byKey_; }
    /// None unless the source gave it.
    std::optional<std::string> keyOf(const Entity* entity) const;
    const std::string& source() const { return source_; }

private:
    std::string source_;
    Scene followed_;
    std::unordered_map<std::string, Id> byKey_;
};

} // namespace raystage::bridge
