#include "scenegraph/model/imported_parts.h"

#include "scenegraph/model/objects.h"
#include "scenegraph/model/transform.h"

#include <fmt/format.h>
#include <glm/ext/vector_common.hpp>
#include <xxhash.h>

#include <algorithm>
#include <unordered_map>

namespace raystage {
namespace {

using Box = ImportedPart::Box;

struct TextOfValue {
    std::string operator()(const auto&) const { return {}; }
    std::string operator()(bool isOn) const { return fmt::to_string(isOn); }
    std::string operator()(int number) const { return fmt::to_string(number); }
    std::string operator()(double number) const { return fmt::to_string(number); }
    std::string operator()(const glm::dvec2& pair) const { return fmt::format("{} {}", pair.x, pair.y); }
    std::string operator()(const glm::dvec3& v) const { return fmt::format("{} {} {}", v.x, v.y, v.z); }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(const Mesh& mesh) const { return mesh.digest(); }
    std::string operator()(const ImageSource& image) const { return std::filesystem::path(image.name()).filename(); }
};

Box boxOf(const Bounds& bounds) {
    // A file cannot hold infinity, which the largest transforms would give.
    const auto finite = [](glm::dvec3 point) { return glm::vec3(fmin(fmax(point, -1e30), 1e30)); };
    return bounds.empty() ? Box{} : Box{finite(bounds.min), finite(bounds.max)};
}

Box boxAround(const Mesh& mesh) {
    Bounds bounds;
    for (const glm::vec3 position : mesh->positions)
        bounds.include(position);
    return boxOf(bounds);
}

Box transformed(const Box& box, const glm::dmat4& matrix) {
    Bounds bounds;
    for (int corner = 0; corner < 8; ++corner)
        bounds.include(matrix * glm::dvec4(box[corner & 1].x, box[corner >> 1 & 1].y, box[corner >> 2].z, 1));
    return boxOf(bounds);
}

} // namespace

std::uint64_t fingerprintOf(const Entity& entity, const Property& property) {
    const Value& value = entity.value(property);
    if (value == property.defaultValue)
        return 0;
    const std::string text = std::visit(TextOfValue(), value);
    return XXH3_64bits(text.data(), text.size()) >> 11 | 1; // other programs read JSON numbers as doubles
}

std::uint64_t fingerprintOf(const ImportedPart& part, const Property& property) {
    const auto found = part.fingerprints.find(property.key);
    return found == part.fingerprints.end() ? 0 : found->second;
}

Parts partsOf(const Scene& model) {
    std::vector<const Entity*> entities = model.all(Kind::Material);
    std::ranges::copy(model.descendantsOf(Id::None), std::back_inserter(entities));
    std::unordered_map<Id, int> places;
    const auto placeOf = [&](Id id) { return places.contains(id) ? places.at(id) : ImportedPart::none; };
    std::unordered_map<std::string, Box> boxes;
    std::vector<glm::dmat4> toModel;
    Parts parts;
    for (const Entity* entity : entities) {
        places[entity->id] = int(parts.size());
        ImportedPart& part = parts.emplace_back(entity->id, entity->kind, entity->name(), placeOf(entity->parent));
        const glm::dmat4 above = part.parent == ImportedPart::none ? glm::dmat4(1) : toModel[part.parent];
        toModel.push_back(above * localMatrix(*entity));
        std::ranges::transform(entity->get(keys::shape::materials), std::back_inserter(part.materials), placeOf);
        for (const auto& [property, value] : entity->givenValues())
            if (property != &keys::shape::materials && value != property->defaultValue)
                part.fingerprints[property->key] = fingerprintOf(*entity, *property);
        if (entity->kind != Kind::Mesh)
            continue;
        const Mesh& mesh = entity->get(keys::shape::mesh);
        const auto [known, isNew] = boxes.try_emplace(mesh.digest());
        part.ownBox = isNew ? known->second = boxAround(mesh) : known->second;
        part.boxInModel = transformed(part.ownBox, toModel.back());
    }
    return parts;
}

} // namespace raystage
