#include "plugins/host/scene_description.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/transform.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <unordered_map>

namespace raystage {
namespace {

/// Leaves out its ties to a model file or another program, which a copy of it must not share.
Json describeEntity(Entity entity, const JsonNames& names) {
    entity.unknownKeys.clear();
    for (const Property* tie : std::initializer_list<const Property*>{&keys::group::source, &keys::origin})
        if (entity.given(*tie))
            entity.assign(*tie, std::nullopt);
    return entityToJson(entity, names);
}

Json describeDefaults(const JsonNames& names) {
    Json defaults;
    for (const KindInfo& info : allKinds())
        for (const Property* property : info.properties)
            if (property->type != Type::Source && !property->isInternal)
                defaults[info.key][property->key] = valueToJson(*property, property->defaultValue, names);
    return defaults;
}

} // namespace

SceneDescription describeScene(const Scene& scene, const std::vector<Id>& selection, const std::stop_token& stop) {
    SceneDescription description;
    const JsonNames names{
        [&](const Mesh& mesh) { return description.meshes.emplace(mesh.digest(), mesh).first->first; },
        [&](const ImageSource& image) {
            return description.images.emplace(textOfPath(image.name()), image).first->first;
        },
        [&](Id id) { return scene.find(id) != nullptr; }};
    Json json{{"next_id", scene.nextId()},
              {"selection", selection},
              {"render", describeEntity(scene.render(), names)},
              {"world", describeEntity(scene.world(), names)},
              {"defaults", describeDefaults(names)},
              {"materials", Json::array()},
              {"nodes", Json::array()}};
    for (const Entity* material : scene.all(Kind::Material))
        json["materials"].push_back(describeEntity(*material, names));
    std::unordered_map<Id, glm::dmat4> toWorld{{Id::None, glm::dmat4(1)}};
    for (const Entity* node : scene.descendantsOf(Id::None)) {
        if (stop.stop_requested())
            throw Cancelled();
        const double* numbers = glm::value_ptr(toWorld[node->id] = toWorld.at(node->parent) * localMatrix(*node));
        json["nodes"].emplace_back(describeEntity(*node, names))["world_matrix"] = std::vector(numbers, numbers + 16);
    }
    description.json = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    return description;
}

} // namespace raystage
