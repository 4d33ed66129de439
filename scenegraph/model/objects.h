#pragma once

#include "scenegraph/model/scene.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

#include <limits>

namespace raystage {

struct PlacedNode {
    const Entity* node; ///< lasts as long as the scene
    glm::dmat4 toWorld;
};

/// The visible nodes of one family at or under `top`, with their world transforms. Finding all of a
/// scene's lights or cameras costs only their number.
std::vector<PlacedNode> visibleNodes(const Scene& scene, Family family, Id top = Id::None);

/// Whether the node and everything above it are visible.
bool isShown(const Scene& scene, Id node);

struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return min.x > max.x; }
    glm::dvec3 centre() const { return (min + max) / 2.0; }
    double diagonal() const { return empty() ? 0 : distance(min, max); }
    void include(glm::dvec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
};

/// Of the vertices that faces use, after `view` has been applied to their world positions.
Bounds boundsOf(std::span<const PlacedNode> shapes, const glm::dmat4& view = glm::dmat4(1));
std::uint64_t triangleCountOf(std::span<const PlacedNode> shapes);
/// In square metres.
double areaOf(std::span<const PlacedNode> shapes);

/// The camera that a render looks through, or null if the scene has none.
const Entity* activeCamera(const Scene& scene);

/// What a shape's slot refers to, which the scene may no longer have.
Id materialNamedBy(const Entity& shape, std::size_t slot);
/// None for a slot that is empty, or whose material is gone.
Id materialIn(const Scene& scene, const Entity& shape, std::size_t slot);

bool givesLight(const Entity& material);

} // namespace raystage
