// Builds a scene of its own from what the plugin interface gives, so that the writers can use the schema's keys.
#include "plugins/api/plugin.h"
#include "plugins/exporters/export_parts.h"
#include "plugins/host/pixels.h"
#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <ranges>

namespace raystage {
namespace {

template <class Item, class Number>
std::vector<Item> copyOf(const Number* numbers, std::size_t count) {
    const auto* items = reinterpret_cast<const Item*>(numbers);
    return numbers ? std::vector<Item>(items, items + count) : std::vector<Item>();
}

MeshData copyOf(const RaystageMesh& mesh) {
    return {
        copyOf<glm::vec3>(mesh.positions, mesh.vertexCount),  copyOf<glm::vec3>(mesh.normals, mesh.vertexCount),
        copyOf<glm::vec2>(mesh.uvs, mesh.vertexCount),        copyOf<glm::uvec3>(mesh.triangles, mesh.triangleCount),
        copyOf<std::uint32_t>(mesh.slotEnds, mesh.slotCount), copyOf<glm::vec2>(mesh.secondUvs, mesh.vertexCount),
        copyOf<glm::vec4>(mesh.colors, mesh.vertexCount)};
}

class SceneReader {
public:
    explicit SceneReader(const plugin::Host& host) : host_(host) {}

    Scene read() {
        Json json = Json::parse(host_.readScene());
        Edits edits;
        const Entity settings = entityFrom(Kind::Render, Id::Render, json["render"]);
        for (const auto& [property, value] : settings.givenValues())
            edits.emplace_back(Set{Id::Render, property, value});
        for (const Json& material : json["materials"])
            edits.emplace_back(Add{entityFrom(Kind::Material, material["id"].get<Id>(), material)});
        for (Json& node : json["nodes"])
            edits.emplace_back(Add{nodeFrom(std::move(node))});
        return applyEdits(Scene(), edits).scene;
    }

private:
    Entity entityFrom(Kind kind, Id id, const Json& json) {
        const JsonLinks links{{},
                              [this](const std::string& name, bool isEmbedded) { return image(name, isEmbedded); },
                              [](const Json& other, std::optional<Kind>) { return other.get<Id>(); }};
        Entity entity(kind, id);
        Warnings none;
        readEntity(entity, json, links, none);
        return entity;
    }

    Entity nodeFrom(Json json) {
        json.erase("world_matrix");
        // The mesh comes already shaded. Nodes that agree in these have the same one.
        std::string shaded;
        for (const char* key : {"mesh", "shading", "smooth_angle", "flip"}) {
            shaded += json.value(key, Json()).dump();
            json.erase(key);
        }
        Entity node = entityFrom(nodeKindFromJson(json), json["id"].get<Id>(), json);
        if (node.kind != Kind::Mesh)
            return node;
        const auto [entry, isNew] = meshes_.try_emplace(shaded);
        if (isNew) {
            const RaystageMesh* mesh = host_.readMesh(fmt::underlying(node.id));
            entry->second = mesh ? Mesh(copyOf(*mesh)) : Mesh::missing("missing");
        }
        return node.set(keys::shape::mesh, entry->second);
    }

    ImageSource image(const std::string& name, bool isEmbedded) {
        if (!isEmbedded)
            return ImageSource::linked(pathOfText(name));
        const auto [entry, isNew] = embedded_.try_emplace(name);
        if (isNew) {
            const std::string_view bytes = host_.readImageFile(name);
            entry->second = bytes.empty() ? ImageSource::missingEmbedded(pathOfText(name))
                                          : ImageSource::embedded(std::string(bytes), name.substr(name.rfind('.') + 1));
        }
        return entry->second;
    }

    const plugin::Host& host_;
    std::map<std::string, Mesh> meshes_;
    std::map<std::string, ImageSource> embedded_;
};

void exportScene(const plugin::Host& host, const std::filesystem::path& file) {
    constexpr std::size_t mostNamed = 8;
    setImageDecoder([host](const ImageSource& image) {
        const RaystageTexels& texels = host.readTexels(textOfPath(image.name()));
        if (!texels.values)
            throw Error("{}", texels.problem);
        return Pixels{int(texels.width), int(texels.height),
                      copyOf<glm::u8vec4>(texels.values, texels.width * texels.height), texels.isLinear != 0};
    });
    const Scene scene = SceneReader(host).read();
    ExportJob job{scene, file};
    (host.plugin() == "glb" ? writeGlb : writeObj)(job);
    for (const auto& [loss, names] : job.losses)
        host.warn(fmt::format("{}: {}{}", loss, fmt::join(names | std::views::take(mostNamed), ", "),
                              names.size() > mostNamed ? fmt::format(" and {} more", names.size() - mostNamed) : ""));
}

} // namespace
} // namespace raystage

RAYSTAGE_EXPORTER(raystage::exportScene)
