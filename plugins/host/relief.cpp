#include "plugins/host/relief.h"

#include "plugins/host/pixels.h"
#include "scenegraph/model/edit.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/primitives.h"
#include "scenegraph/schema/error.h"

#include <algorithm>

namespace raystage {
namespace {

using namespace keys::material;

/// At strength 1, heights are scaled to slope by this much on average.
constexpr double usualSlope = 0.25;
/// Stands in for the steepness of an image that cannot be read.
constexpr double usualSteepness = 25;

struct Content {
    bool isNormals;
    double steepness; ///< root mean square, in whites per side of the image
};

/// Normals that face out of the surface are mostly blue, about as long as 1, and on average upright. No grey is.
Content contentOf(const Pixels& pixels) {
    constexpr int mostSamplesAcross = 256;
    const int step = 1 + std::max(pixels.width, pixels.height) / mostSamplesAcross;
    glm::dvec3 sum(0);
    double count = 0, unitCount = 0, squares = 0;
    for (int y = 0; y < pixels.height; y += step) {
        for (int x = 0; x < pixels.width; x += step) {
            const glm::dvec3 normal = glm::dvec3(pixels.at(x, y)) / 127.5 - 1.0;
            const glm::dvec2 next(pixels.at(std::min(x + 1, pixels.width - 1), y).r,
                                  pixels.at(x, std::min(y + 1, pixels.height - 1)).r);
            const glm::dvec2 slope =
                (next - double(pixels.at(x, y).r)) / 255.0 * glm::dvec2(pixels.width, pixels.height);
            squares += dot(slope, slope);
            if (glm::u8vec3(pixels.at(x, y)) == glm::u8vec3(0))
                continue; // what a baked map leaves between its islands
            sum += normal;
            unitCount += std::abs(length(normal) - 1) < 0.3 ? 1 : 0;
            ++count;
        }
    }
    const double samples = std::ceil(double(pixels.width) / step) * std::ceil(double(pixels.height) / step);
    return {unitCount > count / 2 && sum.z > 2 * length(glm::dvec2(sum)), std::sqrt(squares / samples)};
}

std::optional<Content> contentOf(const ImageSource& image) try {
    return contentOf(decodeImage(image));
} catch (const Error&) {
    return std::nullopt; // whoever renders it reports why
}

/// For each of these materials, how many metres one unit of UV covers.
std::map<Id, double> uvUnitsOf(const Scene& scene, const std::map<Id, double>& materials) {
    std::map<Id, double> units;
    for (const auto& [node, toWorld] : visibleNodes(scene, Family::Shape)) {
        const Mesh mesh = meshOf(*node);
        const std::vector<Id>& slots = node->get(keys::shape::materials);
        const glm::mat3 linear(toWorld);
        for (std::size_t slot = 0; slot < std::min(slots.size(), mesh->slotEnds.size()); ++slot) {
            if (mesh->uvs.empty() || !materials.contains(slots[slot]) || units.contains(slots[slot]))
                continue;
            double area = 0, uvArea = 0;
            for (std::uint32_t index = mesh.slotBegin(slot); index < mesh->slotEnds[slot]; ++index) {
                const glm::uvec3 t = mesh->triangles[index];
                const glm::vec2 a = mesh->uvs[t.y] - mesh->uvs[t.x], b = mesh->uvs[t.z] - mesh->uvs[t.x];
                uvArea += std::abs(a.x * b.y - a.y * b.x);
                area += length(cross(linear * (mesh->positions[t.y] - mesh->positions[t.x]),
                                     linear * (mesh->positions[t.z] - mesh->positions[t.x])));
            }
            if (std::isnormal(area / uvArea))
                units[slots[slot]] = std::sqrt(area / uvArea);
        }
    }
    return units;
}

void moveMap(const Entity& material, const TextureSlot& from, const TextureSlot& to, Edits& edits) {
    const auto move = [&](auto TextureSlot::* key) {
        if (const Value* value = material.given(from.*key))
            append(edits, {Set{material.id, &(to.*key), *value}, Set{material.id, &(from.*key)}});
    };
    std::apply([&](auto... keys) { (move(keys), ...); },
               std::tuple(&TextureSlot::image, &TextureSlot::coordinates, &TextureSlot::offset, &TextureSlot::scale,
                          &TextureSlot::rotation, &TextureSlot::wrapU, &TextureSlot::wrapV));
}

Set setWithinRange(Id id, const Key<double>& key, double value) {
    return setTo(id, key, std::clamp(value, key.minimum, key.maximum));
}

} // namespace

Scene withReliefSettled(const Scene& scene, const std::map<Id, double>& strengths, const std::stop_token& stop) {
    if (strengths.empty())
        return scene;
    const std::map<Id, double> uvUnits = uvUnitsOf(scene, strengths);
    std::map<std::string, std::optional<Content>> contents;
    Edits edits;
    for (const auto& [id, strength] : strengths) {
        if (stop.stop_requested())
            throw Cancelled();
        const Entity& material = scene.at(id);
        const bool hasNormals = !material.get(normalMap.image).empty();
        const TextureSlot& guessed = material.get(bumpMap.image).empty() ? normalMap : bumpMap;
        const ImageSource& image = material.get(guessed.image);
        if (!contents.contains(image.name()))
            contents[image.name()] = contentOf(image);
        const Content content = contents[image.name()].value_or(Content{&guessed == &normalMap, usualSteepness});
        if (content.isNormals && &guessed == &bumpMap && hasNormals) {
            edits.emplace_back(Set{id, &bumpMap.image}); // exporters list one normal map under both names
            continue;
        }
        if (const TextureSlot& right = content.isNormals ? normalMap : bumpMap; &right != &guessed)
            moveMap(material, guessed, right, edits);
        const glm::dvec2 repeats = material.get(guessed.scale);
        const double side =
            (uvUnits.contains(id) ? uvUnits.at(id) : 1) / std::max(std::sqrt(std::abs(repeats.x * repeats.y)), 1e-6);
        const double height = strength * side * usualSlope / std::max(content.steepness, 1.0);
        edits.emplace_back(content.isNormals ? setWithinRange(id, normalStrength, strength)
                                             : setWithinRange(id, bumpHeight, height));
    }
    return applyEdits(scene, edits).scene;
}

} // namespace raystage
