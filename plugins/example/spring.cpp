// A mesh generator. plugin.json declares its options, from which Raystage makes its form and its command line.
#include <raystage/plugin.h>

#include <cmath>

namespace {

using raystage::plugin::Host;
using raystage::plugin::MeshBuilder;

constexpr std::uint32_t ringsPerTurn = 48, sides = 16;

void makeSpring(const Host& host) {
    const double radius = host.number("radius"), height = host.number("height"), wire = host.number("wire");
    const int turns = host.integer("turns");
    if (wire > radius)
        throw std::runtime_error("the wire is thicker than the coil allows");
    if (2 * wire * turns > height)
        host.warn("the turns of the spring run into each other");

    const double fullTurn = 2 * std::acos(-1);
    const std::uint32_t rings = turns * ringsPerTurn;
    MeshBuilder builder;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const double u = double(ring) / rings, v = double(side) / sides;
            const double x = std::cos(fullTurn * turns * u), y = std::sin(fullTurn * turns * u);
            const double out = std::cos(fullTurn * v), up = std::sin(fullTurn * v);
            const double reach = radius + wire * out;
            const std::uint32_t here = builder.addVertex({x * reach, y * reach, wire + height * u + wire * up},
                                                         {x * out, y * out, up}, {u, v});
            if (ring > 0 && side > 0)
                builder.addQuad(here - sides - 2, here - 1, here, here - sides - 1);
        }
    }
    host.addMesh("spring", builder.mesh());
}

} // namespace

RAYSTAGE_GENERATOR(makeSpring)
