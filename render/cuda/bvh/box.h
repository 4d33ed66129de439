#pragma once

#include "render/kernel/vector.h"

#include <algorithm>
#include <bit>

namespace raystage::bvh {

using std::uint32_t;

/// X, Y, Z and a zero, in one register.
using Point [[gnu::vector_size(16)]] = float;
using Integers [[gnu::vector_size(16)]] = std::int32_t;

// clang-format off
inline Point pointOf(kernel::Float3 v) { return Point{v.x, v.y, v.z, 0}; }
inline Point lowest(Point a, Point b) { return a < b ? a : b; }
inline Point highest(Point a, Point b) { return a > b ? a : b; }
inline Point absolute(Point v) { return highest(v, -v); }
inline float largest(Point v) { return std::max({v[0], v[1], v[2]}); }
// clang-format on

/// Embree leaves out what lies farther away than this, where areas no longer fit a float. NaN is out too.
inline bool isInRange(Point point) {
    const Integers fits = absolute(point) < 1.844e18f;
    return (fits[0] & fits[1] & fits[2]) != 0;
}

struct Box {
    Point low{kernel::infinity, kernel::infinity, kernel::infinity, 0};
    Point high{-kernel::infinity, -kernel::infinity, -kernel::infinity, 0};

    /// Also if it holds NaN.
    bool isEmpty() const {
        const bool isOrdered = low[0] <= high[0] && low[1] <= high[1] && low[2] <= high[2];
        return !isOrdered;
    }
    Point size() const { return high - low; }
    Point centre() const { return (low + high) * 0.5f; }
    /// Half of the surface, which says how likely a ray is to meet it.
    float area() const {
        const Point s = highest(size(), Point{});
        return s[0] * s[1] + s[1] * s[2] + s[2] * s[0];
    }

    void include(Point point) { low = lowest(low, point), high = highest(high, point); }
    void include(const Box& box) { low = lowest(low, box.low), high = highest(high, box.high); }
};

/// What a tree holds: a triangle, or all of a sphere, or the object that begins with a part.
struct Item {
    static constexpr uint32_t sphere = ~0u, instance = ~1u;

    uint32_t part, triangle;

    bool isTriangle() const { return triangle < instance; }
    bool isInstance() const { return triangle == instance; }
};

/// An item and a box around it, or around a piece of it. The item rides in the box's spare lanes.
class Reference {
public:
    Reference() = default;
    Reference(const Box& box, Item item)
        : low_(std::bit_cast<Integers>(box.low)), high_(std::bit_cast<Integers>(box.high)) {
        low_[3] = item.part, high_[3] = item.triangle;
    }

    Box box() const {
        constexpr Integers coordinates{-1, -1, -1, 0};
        return {std::bit_cast<Point>(low_ & coordinates), std::bit_cast<Point>(high_ & coordinates)};
    }
    Item item() const { return {uint32_t(low_[3]), uint32_t(high_[3])}; }

private:
    Integers low_, high_;
};

} // namespace raystage::bvh
