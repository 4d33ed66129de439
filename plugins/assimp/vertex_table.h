#pragma once

#include "plugins/assimp/vertices.h"

#include <array>
#include <bit>
#include <cstdint>

namespace raystage::importer {

/// Numbers distinct vertices. A flat table is several times faster than std::unordered_map.
class VertexTable {
public:
    std::uint32_t indexOf(const Vertex& vertex) {
        if (2 * filled_ >= cells_.size())
            grow();
        const std::uint32_t hash = hashOf(vertex);
        Cell& cell = cellFor(hash, [&](Cell other) { return other.hash == hash && vertices_[other.index] == vertex; });
        if (cell.index == empty) {
            cell = {hash, add(vertex)};
            ++filled_;
        }
        return cell.index;
    }

    /// For a vertex that is known to be new. `indexOf` will not find it.
    std::uint32_t add(const Vertex& vertex) {
        vertices_.add(vertex);
        return vertices_.size() - 1;
    }

    void reserve(std::size_t count) { vertices_.reserve(count); }
    const Vertices& vertices() const { return vertices_; }
    Vertices take() && {
        cells_ = std::vector<Cell>();
        return std::move(vertices_);
    }

private:
    static constexpr std::uint32_t empty = ~0u;

    /// With the hash at hand, neither a collision nor growing has to fetch a vertex.
    struct Cell {
        std::uint32_t hash = 0, index = empty;
    };

    static std::uint32_t hashOf(const Vertex& vertex) {
        std::uint64_t hash = 0;
        for (const float number : std::bit_cast<std::array<float, sizeof(Vertex) / sizeof(float)>>(vertex))
            hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint32_t>(number + 0.0f)) * 0x9E3779B97F4A7C15; // -0 is 0
        return hash >> 32;
    }

    template <class Matches>
    Cell& cellFor(std::uint32_t hash, Matches matches) {
        const std::size_t mask = cells_.size() - 1;
        std::size_t place = hash & mask;
        while (cells_[place].index != empty && !matches(cells_[place]))
            place = (place + 1) & mask;
        return cells_[place];
    }

    void grow() {
        std::vector<Cell> old(std::max<std::size_t>(64, 2 * cells_.size()));
        old.swap(cells_);
        for (const Cell cell : old)
            if (cell.index != empty)
                cellFor(cell.hash, [](Cell) { return false; }) = cell;
    }

    Vertices vertices_;
    std::vector<Cell> cells_;
    std::size_t filled_ = 0;
};

} // namespace raystage::importer
