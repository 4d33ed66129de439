#pragma once

#include "plugins/api/plugin.h"

#include <glm/mat4x4.hpp>
#include <nlohmann/json.hpp>

#include <random>

namespace raystage::plugin {

using nlohmann::json;

glm::dmat4 worldMatrixOf(const json& node);

/// A node with all that is under it.
struct Part {
    std::vector<const json*> nodes;   ///< each before its children
    glm::dvec3 least{0}, greatest{0}; ///< of its visible shapes in the world, or its origin if it has none

    glm::dvec3 size() const { return greatest - least; }
    /// The middle of its underside.
    glm::dvec3 foot() const { return {(least.x + greatest.x) / 2, (least.y + greatest.y) / 2, least.z}; }
};

/// One for each of these nodes that is not under another of them.
std::vector<Part> partsOf(const Host& host, const json& scene, const std::vector<std::uint32_t>& tops);

using Triangle = std::array<glm::dvec3, 3>;

/// Visits the triangles of its visible shapes, in the world, anticlockwise from outside.
void forEachTriangle(const Host& host, const Part& part, const std::function<void(const Triangle&)>& visit);

/// Gives the same numbers with any standard library, which its distributions do not.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    /// From 0 up to, and not including, 1.
    double next() { return double(engine_()) * 0x1p-32; }
    double within(double reach) { return reach * (2 * next() - 1); }

private:
    std::mt19937 engine_;
};

/// Frames whose origins lie evenly at random on the part, as the options ask.
std::vector<glm::dmat4> spotsOn(const Host& host, const Part& surface, Random& random);

} // namespace raystage::plugin
