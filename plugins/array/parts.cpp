#include "plugins/array/parts.h"

#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace raystage::plugin {
namespace {

void measure(const Host& host, Part& part) {
    part.least = part.greatest = worldMatrixOf(*part.nodes.front())[3];
    bool isFirst = true;
    forEachTriangle(host, part, [&](const Triangle& triangle) {
        if (std::exchange(isFirst, false))
            part.least = part.greatest = triangle[0];
        for (const glm::dvec3& corner : triangle) {
            part.least = min(part.least, corner);
            part.greatest = max(part.greatest, corner);
        }
    });
}

} // namespace

glm::dmat4 worldMatrixOf(const json& node) {
    return glm::make_mat4(node["world_matrix"].get<std::array<double, 16>>().data());
}

std::vector<Part> partsOf(const Host& host, const json& scene, const std::vector<std::uint32_t>& tops) {
    const std::set<std::uint32_t> chosen(tops.begin(), tops.end());
    std::vector<Part> parts;
    std::map<std::uint32_t, std::size_t> partOf;
    for (const json& node : scene["nodes"]) {
        const auto id = node["id"].get<std::uint32_t>();
        if (const auto above = partOf.find(node.value("parent", 0u)); above != partOf.end()) {
            parts[partOf[id] = above->second].nodes.push_back(&node);
        } else if (chosen.contains(id)) {
            partOf[id] = parts.size();
            parts.push_back({{&node}});
        }
    }
    for (Part& part : parts)
        measure(host, part);
    return parts;
}

void forEachTriangle(const Host& host, const Part& part, const std::function<void(const Triangle&)>& visit) {
    std::set<std::uint32_t> hidden;
    for (const json* node : part.nodes) {
        const auto id = node->at("id").get<std::uint32_t>();
        if (node != part.nodes.front() && (!node->value("visible", true) || hidden.contains(node->value("parent", 0u))))
            hidden.insert(id);
        const RaystageMesh* mesh = hidden.contains(id) ? nullptr : host.readMesh(id);
        if (!mesh)
            continue;
        const glm::dmat4 toWorld = worldMatrixOf(*node);
        const std::size_t second = determinant(toWorld) < 0 ? 2 : 1;
        const auto corner = [&](std::size_t index) {
            return toWorld * glm::dvec4(glm::make_vec3(mesh->positions + std::size_t(3) * mesh->triangles[index]), 1);
        };
        for (std::size_t first = 0; first < 3 * mesh->triangleCount; first += 3)
            visit({corner(first), corner(first + second), corner(first + 3 - second)});
    }
}

} // namespace raystage::plugin
