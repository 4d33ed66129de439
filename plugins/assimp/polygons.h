#pragma once

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace raystage::importer {

// A smoothing group is one of these, or a positive number that faces must share to be smoothed together.
inline constexpr int flatShading = 0;
inline constexpr int smoothByAngle = -1;

inline constexpr int noMaterial = -1;
inline constexpr std::uint32_t noIndex = ~0u;

/// Shared, since all objects of an OBJ index the same lists.
template <class Value>
using Values = std::shared_ptr<std::vector<Value>>;

template <class Value>
Values<Value> share(std::vector<Value> values) {
    return std::make_shared<std::vector<Value>>(std::move(values));
}

/// Something that the corners of faces have besides a position.
template <class Value>
struct Layer {
    Values<Value> values;               ///< null if the file has none
    std::vector<std::uint32_t> indices; ///< one for each corner; none means that the values go with the positions
    std::string name;
};

/// Faces as a file holds them, in their pose. No index has been checked.
struct Polygons {
    Values<glm::vec3> positions;
    std::vector<std::uint32_t> corners;  ///< indices of positions
    std::vector<std::uint32_t> faceEnds; ///< in `corners`; none means that all faces are triangles
    Layer<glm::vec3> normals;
    std::vector<Layer<glm::vec2>> uvSets;
    Layer<glm::vec4> colors;                   ///< scene-linear
    std::vector<int> slots{0};                 ///< one for each face, or one for all
    std::vector<int> smoothing{smoothByAngle}; ///< likewise; for where there are no normals
    bool groupsAreMasks = false;               ///< faces are smoothed together if their groups share a bit

    std::size_t faceCount() const { return faceEnds.empty() ? corners.size() / 3 : faceEnds.size(); }
    std::size_t faceBegin(std::size_t face) const {
        return faceEnds.empty() || face == 0 ? 3 * face : faceEnds[face - 1];
    }
};

/// Polygons as one node uses them.
struct Part {
    std::shared_ptr<const Polygons> polygons;
    std::vector<int> materials{noMaterial}; ///< for each slot, an index into Model::materials; never empty
};

/// Takes normals along with a transform. It needs no inverse, so a flattening transform is no trouble.
glm::dmat3 normalMatrixOf(const glm::dmat3& matrix);

/// `sums` has, for each position, the sum of its bones' matrices times their weights.
void applySkin(Polygons& polygons, std::span<const glm::dmat4> sums);

glm::vec4 fromSrgb(glm::vec4 color);

} // namespace raystage::importer
