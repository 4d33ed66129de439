#pragma once

#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace raystage::importer {

/// Appends the n - 2 triangles of a polygon, which may be concave or touch itself. `corners` index `positions`.
void triangulate(std::span<const unsigned> corners, std::span<const glm::vec3> positions,
                 std::vector<glm::uvec3>& triangles);

} // namespace raystage::importer
