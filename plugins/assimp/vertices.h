#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <vector>

namespace raystage::importer {

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0}; ///< zero where there is none
    glm::vec2 uv{0}, secondUv{0};
    glm::vec4 color{1};

    bool operator==(const Vertex&) const = default;
};

/// A list of vertices in the form that the host takes. An attribute that no vertex has takes no memory.
struct Vertices {
    std::vector<glm::vec3> positions, normals;
    std::vector<glm::vec2> uvs, secondUvs;
    std::vector<glm::vec4> colors;

    std::size_t size() const { return positions.size(); }

    Vertex operator[](std::size_t index) const {
        const auto read = [&](const auto& values, auto usual) { return values.empty() ? usual : values[index]; };
        constexpr Vertex plain;
        return {positions[index], read(normals, plain.normal), read(uvs, plain.uv), read(secondUvs, plain.secondUv),
                read(colors, plain.color)};
    }

    /// Room that is never used costs address space only.
    void reserve(std::size_t count) {
        const auto extend = [&](auto&... lists) { (lists.reserve(count), ...); };
        extend(positions, normals, uvs);
    }

    void add(const Vertex& vertex) {
        const auto write = [&](auto& values, auto value, auto usual) {
            if (values.empty() && value == usual)
                return;
            if (values.empty())
                values.resize(size(), usual);
            values.push_back(value);
        };
        constexpr Vertex plain;
        write(normals, vertex.normal, plain.normal);
        write(uvs, vertex.uv, plain.uv);
        write(secondUvs, vertex.secondUv, plain.secondUv);
        write(colors, vertex.color, plain.color);
        positions.push_back(vertex.position);
    }
};

} // namespace raystage::importer
