#include "plugins/api/plugin.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raystage::plugin {
namespace {

/// A line across the backdrop.
struct Rib {
    double y, z;
    double slope;  ///< in radians above the floor
    double length; ///< along the surface from the front edge
};

std::vector<Rib> ribsOf(const Host& host) {
    constexpr double upright = std::numbers::pi / 2;
    const double front = host.number("front"), behind = host.number("behind"), height = host.number("height");
    const double radius = std::min({host.number("radius"), front + behind, height});
    const double floor = front + behind - radius;
    const int segments = radius > 0 ? host.integer("segments") : 1;
    std::vector<Rib> ribs{{-front, 0, 0, 0}};
    for (int step = 0; step <= segments; ++step) {
        const double slope = upright * step / segments;
        ribs.push_back(
            {behind - radius * (1 - std::sin(slope)), radius * (1 - std::cos(slope)), slope, floor + radius * slope});
    }
    ribs.push_back({behind, height, upright, ribs.back().length + (height - radius)});
    return ribs;
}

void addBackdrop(const Host& host) {
    const std::vector<Rib> ribs = ribsOf(host);
    const double width = host.number("width");
    MeshBuilder builder;
    for (std::uint32_t index = 0; index < ribs.size(); ++index) {
        const Rib& rib = ribs[index];
        for (const double u : {0.0, 1.0})
            builder.addVertex({(u - 0.5) * width, rib.y, rib.z}, {0, -std::sin(rib.slope), std::cos(rib.slope)},
                              {u, rib.length / ribs.back().length});
        if (index > 0 && rib.length > ribs[index - 1].length)
            builder.addQuad(2 * index - 2, 2 * index - 1, 2 * index + 1, 2 * index);
    }
    host.addMesh("backdrop", builder.mesh());
}

/// A scene describes these shapes by their sizes, which keeps them exact and editable.
void addShape(const Host& host) {
    host.applyEdits(R"([{"add": {"id": 3, "type": ")" + host.plugin() + "\", " + host.readOptions().substr(1) + "}]");
}

void generate(const Host& host) {
    (host.plugin() == "backdrop" ? addBackdrop : addShape)(host);
}

} // namespace
} // namespace raystage::plugin

RAYSTAGE_GENERATOR(raystage::plugin::generate)
