#include "plugins/api/limits.h"
#include "plugins/assimp/devices.h"
#include "plugins/assimp/gltf_materials.h"
#include "plugins/assimp/gltf_meshes.h"
#include "scenegraph/schema/error.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

#include <ranges>

namespace raystage::importer {
namespace {

using glm::dmat4;

dmat4 composed(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scaling) {
    const dmat4 turn = mat4_cast(normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
    return scale(translate(dmat4(1), translation) * turn, scaling);
}

dmat4 localMatrixOf(const Json& node) {
    if (node.contains("matrix"))
        return glm::make_mat4(node["matrix"].get<std::array<double, 16>>().data());
    return composed(vectorOf(node, "translation", glm::dvec3(0)),
                    glm::make_vec4(node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0}).data()),
                    vectorOf(node, "scale", glm::dvec3(1)));
}

/// The places of the copies that EXT_mesh_gpu_instancing asks for.
std::vector<dmat4> instancesOf(const Json& node, const GltfDocument& document) {
    std::vector<std::array<glm::dvec4, 3>> copies;
    const Json& attributes = memberOf(extensionOf(node, "EXT_mesh_gpu_instancing"), "attributes");
    for (const auto& [part, key] : {std::pair(0, "TRANSLATION"), {1, "ROTATION"}, {2, "SCALE"}}) {
        if (!attributes.contains(key))
            continue;
        plugin::objectLimit.check(document.item("accessors", attributes[key]).at("count"));
        const auto [values, width] = document.numbers(attributes[key]);
        copies.resize(values.size() / width, {glm::dvec4(0), glm::dvec4(0, 0, 0, 1), glm::dvec4(1)});
        for (std::size_t copy = 0; copy < copies.size(); ++copy)
            std::copy_n(&values[copy * width], std::min<std::size_t>(width, 4), glm::value_ptr(copies[copy][part]));
    }
    std::vector<dmat4> places;
    places.reserve(copies.size());
    for (const auto& [translation, rotation, scaling] : copies)
        places.push_back(composed(translation, rotation, scaling));
    return places;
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

class HierarchyReader {
public:
    HierarchyReader(const GltfDocument& document, Report& report) : document_(document), report_(report) {}

    std::vector<Node> read() && {
        const std::size_t count = memberOf(document_.json, "nodes").size();
        plugin::objectLimit.check(count);
        std::set<Json> orphans;
        for (std::size_t index = 0; index < count; ++index)
            orphans.insert(index);
        for (const Json& node : memberOf(document_.json, "nodes"))
            for (const Json& child : memberOf(node, "children"))
                orphans.erase(child);
        addTrees(memberOf(document_.json, "scenes").empty()
                     ? Json(orphans)
                     : document_.item("scenes", document_.json.value("scene", 0u)).value("nodes", Json::array()));
        const std::size_t shown = nodes_.size();
        // A skin may use joints that are in no scene.
        for (const Json& orphan : orphans)
            if (!indices_.contains(orphan) && !memberOf(document_.json, "skins").empty())
                addTrees(Json::array({orphan}));
        toWorld_ = worldMatricesOf(nodes_);
        nodes_.resize(shown);
        for (std::size_t index = 0; index < shown; ++index)
            if (sources_[index]->contains("mesh"))
                addMesh(index);
        return std::move(nodes_);
    }

private:
    void addTrees(const Json& tops) {
        std::vector<std::pair<Json, int>> stack;
        const auto push = [&](const Json& list, int parent) {
            for (const Json& child : list | std::views::reverse)
                stack.emplace_back(child, parent);
        };
        for (push(tops, noParent); !stack.empty();) {
            const auto [index, parent] = stack.back();
            stack.pop_back();
            const Json& source = document_.item("nodes", index);
            if (!indices_.emplace(index, nodes_.size()).second) {
                report_.note("nodes that are in the hierarchy twice are used once", source.value("name", ""));
                continue;
            }
            push(memberOf(source, "children"), std::ssize(nodes_));
            sources_.push_back(&source);
            nodes_.push_back(nodeOf(source, index, parent));
        }
    }

    Node nodeOf(const Json& source, const Json& index, int parent) const {
        Node node{source.value("name", ""), parent, localMatrixOf(source)};
        node.visible = extensionOf(source, "KHR_node_visibility").value("visible", true);
        if (source.contains("camera"))
            node.devices.push_back({cameraOf(document_.item("cameras", source["camera"]))});
        if (const Json& use = extensionOf(source, "KHR_lights_punctual"); use.contains("light")) {
            const Json& lights = memberOf(extensionOf(document_.json, "KHR_lights_punctual"), "lights");
            node.devices.push_back({lightOf(lights.at(use["light"].get<std::size_t>()))});
        }
        if (node.name.empty() && source.contains("mesh"))
            node.name = document_.item("meshes", source["mesh"]).value("name", "");
        if (node.name.empty())
            node.name = (source.contains("camera") ? "Camera " : "Node ") + index.dump();
        return node;
    }

    std::vector<dmat4> jointsOf(std::size_t index) const {
        std::vector<dmat4> joints;
        if (!sources_[index]->contains("skin"))
            return joints;
        const Json& skin = document_.item("skins", (*sources_[index])["skin"]);
        const Numbers bindings =
            skin.contains("inverseBindMatrices") ? document_.numbers(skin["inverseBindMatrices"]) : Numbers();
        for (const Json& joint : skin.at("joints")) {
            if (!indices_.contains(joint))
                throw Error("a skin uses nodes[{}], which is not in the hierarchy", joint.dump());
            const std::size_t first = 16 * joints.size();
            const dmat4 binding =
                first + 16 <= bindings.values.size() ? dmat4(glm::make_mat4(&bindings.values[first])) : dmat4(1);
            joints.push_back(inverse(toWorld_[index]) * toWorld_[indices_.at(joint)] * binding);
        }
        return joints;
    }

    void addMesh(std::size_t index) {
        const Json& source = *sources_[index];
        const Json& mesh = document_.item("meshes", source["mesh"]);
        const auto weights = source.value("weights", mesh.value("weights", std::vector<double>()));
        const std::vector<dmat4> joints = jointsOf(index);
        const auto [entry, isNew] = meshes_.try_emplace({&mesh, weights, joints.empty() ? nullptr : &source});
        if (isNew)
            entry->second = readGltfMesh(document_, mesh, weights, joints, report_);
        const std::vector<dmat4> copies = instancesOf(source, document_);
        plugin::objectLimit.check(nodes_.size() + copies.size());
        if (copies.empty())
            nodes_[index].parts = entry->second;
        for (const dmat4& place : copies)
            nodes_.push_back(
                {.name = nodes_[index].name, .parent = int(index), .local = place, .parts = entry->second});
    }

    const GltfDocument& document_;
    Report& report_;
    std::vector<Node> nodes_;
    std::vector<const Json*> sources_;    ///< one for each node of the file that was reached
    std::vector<dmat4> toWorld_;          ///< likewise
    std::map<Json, std::size_t> indices_; ///< from the file's numbers of nodes to ours
    /// By mesh, morph weights, and the node if it has a skin.
    std::map<std::tuple<const Json*, std::vector<double>, const Json*>, std::vector<Part>> meshes_;
};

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
    const GltfDocument document(job);
    if (memberOf(document.json, "meshes").empty() || memberOf(document.json, "nodes").empty())
        return {};
    checkGltfSize(document);
    Model model{.toRaystage = yUpToZUp, .tinted = Tinted::All, .nodes = HierarchyReader(document, job.report).read()};
    model.materials = readGltfMaterials(document, job);
    reportOmissions(document.json, job.report);
    return model;
} catch (const Json::exception& failure) {
    const std::string_view message = failure.what();
    throw Error("it is not valid glTF: {}", message.substr(message.find("] ") + 2)); // without the library's error code
}

} // namespace raystage::importer
