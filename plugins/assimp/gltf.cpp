#include "plugins/assimp/assimp_scene.h"
#include "plugins/assimp/devices.h"
#include "plugins/assimp/gltf_document.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <glm/gtc/constants.hpp>
#include <glm/trigonometric.hpp>

#include <span>

namespace raystage::importer {
namespace {

/// Turns each copy that EXT_mesh_gpu_instancing asks for into a child node.
void expandInstances(GltfDocument& document) {
    Json& nodes = document.json["nodes"];
    for (std::size_t index = 0, count = nodes.size(); index < count; ++index) {
        const Json node = nodes[index];
        const Json& attributes = memberOf(extensionOf(node, "EXT_mesh_gpu_instancing"), "attributes");
        std::vector<Json> copies;
        for (const auto& [key, width] : {std::pair("TRANSLATION", 3), {"ROTATION", 4}, {"SCALE", 3}}) {
            if (!attributes.contains(key) || !node.contains("mesh"))
                continue;
            const std::vector<float> numbers = document.numbers(attributes[key]);
            copies.resize(numbers.size() / width);
            for (std::size_t copy = 0; copy < copies.size(); ++copy)
                copies[copy][lowered(key)] = std::span(numbers).subspan(copy * width, width);
        }
        for (Json& copy : copies) {
            for (const char* shared : {"mesh", "name", "weights"})
                if (node.contains(shared))
                    copy[shared] = node[shared];
            nodes[index].erase("mesh");
            nodes[index]["children"].push_back(nodes.size());
            nodes.push_back(std::move(copy));
        }
    }
}

/// Assimp takes the bytes of vertex data for floats, whatever their type. Joints and colours it reads well.
void expandVertexData(GltfDocument& document) {
    const auto expand = [&](const Json& attributes) {
        for (const auto& [name, accessor] : attributes.items())
            if (name == "POSITION" || name == "NORMAL" || name.starts_with("TEXCOORD_") || name.starts_with("WEIGHTS_"))
                document.expandAccessor(accessor);
    };
    for (const Json& mesh : memberOf(document.json, "meshes")) {
        for (const Json& primitive : memberOf(mesh, "primitives")) {
            expand(primitive.at("attributes"));
            std::ranges::for_each(memberOf(primitive, "targets"), expand);
        }
    }
}

/// The hierarchy and the geometry alone. Nodes are named by index, since Assimp links things by name.
Json geometryOf(const GltfDocument& document, MemoryFiles& files) {
    Json json{{"asset", {{"version", "2.0"}}}, {"scene", 0}};
    for (const char* list : {"accessors", "bufferViews", "meshes", "nodes", "skins"})
        json[list] = document.json.value(list, Json::array());
    for (const std::string_view buffer : document.buffers()) {
        const std::string name = fmt::format("{}.bin", files.size());
        files[name] = buffer;
        json["buffers"].push_back({{"uri", name}, {"byteLength", buffer.size()}});
    }
    for (Json& mesh : json["meshes"]) {
        for (Json& primitive : mesh.at("primitives")) {
            primitive.erase("material");
            primitive.erase("extensions");
            primitive["attributes"].erase("TANGENT");
        }
    }
    std::set<Json> orphans;
    for (std::size_t index = 0; index < json["nodes"].size(); ++index) {
        Json& node = json["nodes"][index];
        node["name"] = std::to_string(index);
        for (const char* key : {"camera", "extensions", "extras"})
            node.erase(key);
        orphans.insert(index);
    }
    for (const Json& node : json["nodes"])
        for (const Json& child : memberOf(node, "children"))
            orphans.erase(child);
    const Json roots = memberOf(document.json, "scenes").empty()
                           ? Json(orphans)
                           : document.item("scenes", document.json.value("scene", 0u)).value("nodes", Json::array());
    json["scenes"].push_back({{"nodes", {json["nodes"].size()}}});
    json["nodes"].push_back({{"name", "root"}, {"children", roots}});
    return json;
}

Json cameraOf(const Json& camera) {
    if (camera.at("type") == "perspective")
        return cameraWithAngle(camera.at("perspective").at("yfov"), "vertical");
    const Json& view = camera.at("orthographic");
    return orthographicCamera(2 * std::max(view.at("xmag").get<double>(), view.at("ymag").get<double>()), "auto");
}

Json lightOf(const Json& light) {
    constexpr double lumensPerWatt = 683;
    const glm::dvec3 color = vectorOf(light, "color", glm::dvec3(1));
    const double amount = light.value("intensity", 1.0) / lumensPerWatt, watts = amount * 4 * glm::pi<double>();
    if (light.at("type") == "directional")
        return sunLight(color, amount);
    if (light.at("type") != "spot")
        return pointLight(color, watts);
    const Json& cone = memberOf(light, "spot");
    return spotLight(color, watts, 2 * glm::degrees(cone.value("innerConeAngle", 0.0)),
                     2 * glm::degrees(cone.value("outerConeAngle", glm::quarter_pi<double>())));
}

/// Gives the parts their materials and the default weights of their morph targets.
void completeParts(Node& node, const Json& source, const GltfDocument& document) {
    const Json& mesh = document.item("meshes", source.at("mesh"));
    const auto weights = source.value("weights", mesh.value("weights", std::vector<double>()));
    if (node.name.empty())
        node.name = mesh.value("name", "");
    for (std::size_t index = 0; index < node.parts.size(); ++index) {
        Part& part = node.parts[index];
        const Json& primitive = mesh.at("primitives").at(index);
        if (primitive.contains("material"))
            document.item("materials", primitive["material"]);
        part.material = primitive.value("material", noMaterial);
        part.smoothing = flatShading;
        part.morphWeights = weights;
        part.morphWeights.resize(part.mesh->mNumAnimMeshes);
    }
}

void poseSkins(std::vector<Node>& nodes) {
    const std::vector<glm::dmat4> toWorld = worldMatricesOf(nodes);
    std::map<std::string, std::size_t> byName;
    for (std::size_t index = 0; index < nodes.size(); ++index)
        byName[nodes[index].name] = index;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (Part& part : nodes[index].parts) {
            for (const aiBone* bone : std::span(part.mesh->mBones, part.mesh->mNumBones)) {
                const auto joint = byName.find(bone->mName.C_Str());
                if (joint == byName.end())
                    throw Error("a skin uses nodes[{}], which is not in the scene", bone->mName.C_Str());
                part.bones.push_back(inverse(toWorld[index]) * toWorld[joint->second] * toGlm(bone->mOffsetMatrix));
            }
        }
    }
}

void completeNode(Node& node, const GltfDocument& document) {
    const Json index = Json::parse(node.name);
    const Json& source = document.item("nodes", index);
    node.name = source.value("name", "");
    node.visible = extensionOf(source, "KHR_node_visibility").value("visible", true);
    if (!node.parts.empty())
        completeParts(node, source, document);
    if (source.contains("camera"))
        node.devices.push_back({cameraOf(document.item("cameras", source["camera"]))});
    if (const Json& use = extensionOf(source, "KHR_lights_punctual"); use.contains("light")) {
        const Json& lights = memberOf(extensionOf(document.json, "KHR_lights_punctual"), "lights");
        node.devices.push_back({lightOf(lights.at(use["light"].get<std::size_t>()))});
    }
    if (node.name.empty())
        node.name = (source.contains("camera") ? "Camera " : "Node ") + index.dump();
}

void reportOmissions(const Json& json, Report& report) {
    if (!memberOf(json, "animations").empty())
        report.note("animation is not imported; the model stands in its rest pose");
    if (memberOf(json, "scenes").size() > 1)
        report.note("the file holds several scenes; only its default one is imported");
    if (!extensionOf(json, "KHR_materials_variants").empty())
        report.note("the file holds material variants; only the default materials are used");
}

} // namespace

Model readGltf(Job& job) try {
    GltfDocument document(job);
    if (memberOf(document.json, "meshes").empty() || memberOf(document.json, "nodes").empty())
        return {};
    expandInstances(document);
    expandVertexData(document);
    MemoryFiles files;
    const std::string geometry = geometryOf(document, files).dump();
    files["model.gltf"] = geometry;

    Model model{parseWithAssimp("model.gltf", files, job.report), yUpToZUp};
    model.nodes = nodesOf(*model.source);
    poseSkins(model.nodes);
    for (Node& node : model.nodes)
        completeNode(node, document);
    model.materials = readGltfMaterials(document, job);
    reportOmissions(document.json, job.report);
    return model;
} catch (const Json::exception& failure) {
    const std::string_view message = failure.what();
    throw Error("it is not valid glTF: {}", message.substr(message.find("] ") + 2)); // without the library's error code
}

} // namespace raystage::importer
