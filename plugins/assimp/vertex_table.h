#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace raystage::importer {

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0}; ///< zero where there is none
    glm::vec2 uv{0};

    bool operator==(const Vertex&) const = default;
};

/// Numbers the distinct values of a struct of floats. A flat table is several times faster than std::unordered_map.
template <class Value>
class VertexTable {
public:
    std::uint32_t indexOf(const Value& value) {
        if (2 * values_.size() >= cells_.size())
            grow();
        std::uint32_t& cell = cellFor(value);
        if (cell == empty) {
            cell = values_.size();
            values_.push_back(value);
        }
        return cell;
    }

    std::size_t size() const { return values_.size(); }
    std::vector<Value> take() && { return std::move(values_); }

private:
    static constexpr std::uint32_t empty = ~0u;

    std::uint32_t& cellFor(const Value& value) {
        std::uint64_t hash = 0;
        for (const float number : std::bit_cast<std::array<float, sizeof(Value) / sizeof(float)>>(value))
            hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint32_t>(number + 0.0f)) * 0x9E3779B97F4A7C15; // -0 is 0
        const std::size_t mask = cells_.size() - 1;
        std::size_t place = (hash >> 32) & mask;
        while (cells_[place] != empty && values_[cells_[place]] != value)
            place = (place + 1) & mask;
        return cells_[place];
    }

    void grow() {
        cells_.assign(std::max<std::size_t>(64, 4 * cells_.size()), empty);
        for (std::uint32_t index = 0; index < values_.size(); ++index)
            cellFor(values_[index]) = index;
    }

    std::vector<Value> values_;
    std::vector<std::uint32_t> cells_;
};

} // namespace raystage::importer
