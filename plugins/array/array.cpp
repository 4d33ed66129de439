#include "plugins/api/limits.h"
#include "plugins/array/parts.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace raystage::plugin {
namespace {

using glm::dmat4;
using glm::dvec3;

dmat4 moved(dvec3 offset) {
    return translate(dmat4(1), offset);
}

dmat4 turned(double degrees) {
    return rotate(dmat4(1), glm::radians(degrees), dvec3(0, 0, 1));
}

/// Adds copies to a new group. Edits are sent in batches, so that their text never costs much memory.
class Copier {
public:
    Copier(const Host& host, const json& scene, const std::string& name, Random& random)
        : host_(host), random_(random), group_(scene["next_id"]), nextId_(group_ + 1) {
        edits_.push_back({{"add", {{"id", group_}, {"type", "group"}, {"name", name}}}});
    }

    /// A random turn and change of size, about the origin.
    dmat4 variation() {
        const dmat4 turn = turned(random_.within(host_.number("random_turn")));
        return scale(turn, dvec3(1 + random_.within(host_.number("random_size"))));
    }

    /// `move` takes the part from where it is in the world to where its copy goes.
    void copy(const Part& part, const dmat4& move, std::size_t number) {
        constexpr std::size_t batchSize = 1000;
        std::map<std::uint32_t, std::uint32_t> newIds;
        for (const json* original : part.nodes) {
            json node = *original;
            node.erase("world_matrix");
            node["id"] = newIds[original->at("id")] = nextId_++;
            if (original == part.nodes.front())
                place(node, move * worldMatrixOf(*original), number);
            else
                node["parent"] = newIds.at(node["parent"]);
            edits_.push_back({{"add", std::move(node)}});
        }
        if (edits_.size() >= batchSize)
            send();
    }

    void send() { host_.applyEdits(std::exchange(edits_, json::array()).dump()); }

private:
    void place(json& node, const dmat4& toWorld, std::size_t number) const {
        for (const char* key : {"position", "rotation", "scale", "shear"})
            node.erase(key);
        node["matrix"] = std::vector(value_ptr(toWorld), value_ptr(toWorld) + 16);
        node["parent"] = group_;
        node["name"] = node.value("name", node["type"].get<std::string>()) + "." + std::to_string(number);
    }

    const Host& host_;
    Random& random_;
    std::uint32_t group_, nextId_;
    json edits_ = json::array();
};

/// What a length of 1 stands for along each axis. Along one where the selection is flat, that is its longest side.
dvec3 unitsOf(const Host& host, dvec3 size) {
    const double longest = std::max({size.x, size.y, size.z});
    if (host.text("lengths_in") == "metres" || longest == 0)
        return dvec3(1);
    return mix(size, dvec3(longest), lessThan(size, dvec3(1e-6 * longest)));
}

dvec3 vectorOption(const Host& host, const char* key) {
    return {host.number(key, 0), host.number(key, 1), host.number(key, 2)};
}

/// Where the foot of each copy goes, from the foot of the original, which is number 0.
dmat4 placeOf(const Host& host, std::size_t number, dvec3 units) {
    if (host.text("layout") == "line")
        return moved(vectorOption(host, "step") * units * double(number));
    if (host.text("layout") == "grid") {
        const std::size_t columns = host.integer("columns"), rows = host.integer("rows");
        const glm::vec<3, std::size_t> cell(number % columns, number / columns % rows, number / columns / rows);
        return moved(vectorOption(host, "spacing") * units * dvec3(cell));
    }
    const double arc = host.number("angle");
    const double angle = arc * number / (host.integer("count") - (std::abs(arc) == 360 ? 0 : 1));
    const dvec3 toCentre(0, host.number("radius") * std::max(units.x, units.y), 0);
    return moved(toCentre) * turned(angle) * moved(-toCentre) * turned(host.toggle("turn") ? 0 : -angle);
}

void arrange(const Host& host, const json& scene, const std::vector<Part>& parts, Random& random) {
    Part whole = parts.front();
    std::size_t nodes = 0;
    for (const Part& part : parts) {
        whole.least = min(whole.least, part.least);
        whole.greatest = max(whole.greatest, part.greatest);
        nodes += part.nodes.size();
    }
    const std::size_t count = host.text("layout") == "grid"
                                  ? host.number("columns") * host.number("rows") * host.number("layers")
                                  : host.number("count");
    if (count == 1)
        return;
    objectLimit.check(count * nodes);
    Copier copier(host, scene, "Array", random);
    for (std::size_t number = 1; number < count; ++number) {
        const dmat4 move = moved(whole.foot()) * placeOf(host, number, unitsOf(host, whole.size())) *
                           copier.variation() * moved(-whole.foot());
        for (const Part& part : parts)
            copier.copy(part, move, number);
    }
    copier.send();
}

/// Takes it out of the parts, if it is among them.
Part takeSurface(const Host& host, const json& scene, std::vector<Part>& parts) {
    const std::string name = host.text("surface");
    Part surface = *std::ranges::max_element(parts, {}, [](const Part& part) { return length(part.size()); });
    if (!name.empty()) {
        const json& nodes = scene["nodes"];
        const auto named =
            std::ranges::find_if(nodes, [&](const json& node) { return node.value("name", "") == name; });
        if (named == nodes.end())
            throw std::runtime_error("the scene has no object called \"" + name + "\" to scatter on");
        surface = partsOf(host, scene, {named->at("id").get<std::uint32_t>()}).front();
    }
    std::erase_if(parts, [&](const Part& part) { return part.nodes.front() == surface.nodes.front(); });
    if (parts.empty())
        throw std::runtime_error("select both the surface and what is to be scattered on it");
    return surface;
}

void scatter(const Host& host, const json& scene, std::vector<Part> parts, Random& random) {
    const Part surface = takeSurface(host, scene, parts);
    for (const Part& part : parts)
        objectLimit.check(part.nodes.size() * host.integer("copies"));
    Copier copier(host, scene, "Scatter", random);
    std::size_t number = 0;
    for (const dmat4& spot : spotsOn(host, surface, random)) {
        const Part& part = parts[std::size_t(random.next() * parts.size())];
        copier.copy(part, spot * copier.variation() * moved(-part.foot()), ++number);
    }
    copier.send();
}

void copySelection(const Host& host) {
    const json scene = json::parse(host.readScene());
    const std::vector<Part> parts = partsOf(host, scene, scene["selection"]);
    if (parts.empty())
        throw std::runtime_error("select the objects to copy first");
    Random random(host.integer("seed"));
    if (host.text("layout") == "scatter")
        scatter(host, scene, parts, random);
    else
        arrange(host, scene, parts, random);
}

} // namespace
} // namespace raystage::plugin

RAYSTAGE_COMMAND(raystage::plugin::copySelection)
