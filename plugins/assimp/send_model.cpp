#include "plugins/assimp/model.h"
#include "plugins/assimp/surface.h"
#include "scenegraph/schema/error.h"

#include <glm/gtc/type_ptr.hpp>

namespace raystage::importer {
namespace {

template <class Attribute>
std::vector<Attribute> attributeOf(const Surface& surface, Attribute Vertex::* member, bool isPresent) {
    std::vector<Attribute> values(isPresent ? surface.vertices.size() : 0);
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = surface.vertices[index].*member;
    return values;
}

template <class Vector>
const typename Vector::value_type* numbersOf(const std::vector<Vector>& vectors) {
    return vectors.empty() ? nullptr : glm::value_ptr(vectors.front());
}

unsigned uvSetIn(const aiMesh& mesh, const std::string& wanted) {
    for (unsigned set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++set) {
        const aiString* name = mesh.GetTextureCoordsName(set);
        if (mesh.HasTextureCoords(set) && (wanted == std::to_string(set) || (name && wanted == name->C_Str())))
            return set;
    }
    return 0;
}

/// Changes the units and axes of every mesh and transform, so that no node has to carry a correction.
class ModelSender {
public:
    ModelSender(const Model& model, Job& job, const plugin::Host& host)
        : model_(model), job_(job), host_(host), basis_(model.toRaystage), inverseBasis_(inverse(basis_)) {}

    void send() {
        for (const Node& node : model_.nodes)
            placed_.push_back(addNode(node));
        flush();
    }

private:
    struct Placed {
        Json id;
        glm::dmat4 forChildren{1}; ///< takes back the turn that makes a camera or a light face down -Z
    };

    Placed addNode(const Node& node) {
        const Placed above = node.parent == noParent ? Placed() : placed_[node.parent];
        const glm::dmat4 matrix = above.forChildren * basis_ * node.local * inverseBasis_;
        Json entity = shapeOf(node);
        const bool isDevice = entity.is_null() && node.devices.size() == 1;
        const glm::dmat4 turn = isDevice ? turnOf(node.devices.front()) : glm::dmat4(1);
        if (isDevice)
            entity = propertiesOf(node.devices.front());
        else if (entity.is_null())
            entity = {{"type", "group"}};
        if (!node.visible)
            entity["visible"] = false;
        const Json id = place(std::move(entity), node.name, above.id, matrix * turn);
        if (!isDevice)
            for (const Device& device : node.devices)
                place(propertiesOf(device), node.name, id, turnOf(device));
        return {id, transpose(turn)};
    }

    double metresPerUnit() const { return length(model_.toRaystage[0]); }

    glm::dmat4 turnOf(const Device& device) const {
        glm::dmat3 turn = model_.toRaystage * device.orientation / metresPerUnit();
        turn[0] = cross(turn[1], turn[2]); // a left-handed file must not mirror it
        return turn;
    }

    Json propertiesOf(const Device& device) const {
        Json properties = device.properties;
        if (properties.contains("orthographic_size"))
            properties["orthographic_size"] = properties["orthographic_size"].get<double>() * metresPerUnit();
        return properties;
    }

    /// Null if the node has no triangles.
    Json shapeOf(const Node& node) {
        std::vector<Part> parts = node.parts;
        std::ranges::stable_sort(parts, {}, &Part::material);
        for (Part& part : parts)
            if (part.material != noMaterial)
                part.uvSet = uvSetIn(*part.mesh, model_.materials[part.material].uvSet().value_or("0"));
        const auto [mesh, isNew] = meshes_.try_emplace(identityOf(parts, node.geometric));
        if (isNew && !parts.empty())
            mesh->second = addMesh(buildSurface(parts, basis_ * node.geometric, node.name, job_.report));
        if (mesh->second.empty())
            return {};
        parts.erase(std::ranges::unique(parts, {}, &Part::material).begin(), parts.end());
        Json materials = Json::array();
        for (const Part& part : parts)
            materials.push_back(materialId(part.material));
        return {{"type", "mesh"}, {"mesh", mesh->second}, {"materials", materials}};
    }

    /// Equal for nodes whose triangles and slots come out the same, whatever materials fill the slots.
    static std::string identityOf(std::span<const Part> parts, const glm::dmat4& geometric) {
        std::string identity;
        const auto append = [&](const auto* items, std::size_t count) {
            identity += std::to_string(count) + ':';
            identity.append(reinterpret_cast<const char*>(items), count * sizeof(*items));
        };
        append(&geometric, 1);
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const Part& part = parts[index];
            const bool sharesSlot = index > 0 && parts[index - 1].material == part.material;
            identity += fmt::format("{} {} {} ", fmt::ptr(part.mesh), part.uvSet, sharesSlot);
            append(part.morphWeights.data(), part.morphWeights.size());
            append(part.bones.data(), part.bones.size());
        }
        return identity;
    }

    /// Returns its name, which is empty if there are no triangles.
    std::string addMesh(const Surface& surface) const {
        if (surface.triangles.empty())
            return {};
        const auto positions = attributeOf(surface, &Vertex::position, true);
        const auto normals = attributeOf(surface, &Vertex::normal, surface.hasNormals);
        const auto uvs = attributeOf(surface, &Vertex::uv, surface.hasUvs);
        std::string name = std::to_string(meshes_.size());
        host_.addMesh(name, {positions.size(), numbersOf(positions), numbersOf(normals), numbersOf(uvs),
                             surface.triangles.size(), numbersOf(surface.triangles), surface.slotEnds.size(),
                             surface.slotEnds.data()});
        return name;
    }

    /// Materials that nothing uses never reach the scene.
    Json materialId(int material) {
        const auto [entry, isNew] = materialIds_.try_emplace(material);
        if (isNew && material != noMaterial)
            entry->second = add(model_.materials[material].properties());
        return entry->second;
    }

    Json place(Json entity, const std::string& name, const Json& parent, const glm::dmat4& matrix) {
        const std::span<const double> numbers(glm::value_ptr(matrix), 16);
        if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
            throw Error("\"{}\" has a transform that is not made of finite numbers", name);
        entity["name"] = name.empty() ? job_.file.stem().string() : name;
        entity["parent"] = parent;
        entity["matrix"] = numbers;
        return add(std::move(entity));
    }

    Json add(Json entity) {
        entity["id"] = ++lastId_;
        edits_.push_back({{"add", std::move(entity)}});
        if (edits_.size() == editsPerBatch)
            flush();
        return lastId_;
    }

    void flush() {
        host_.applyEdits(edits_.dump(-1, ' ', false, Json::error_handler_t::replace)); // names come in any encoding
        edits_.clear();
    }

    static constexpr std::size_t editsPerBatch = 256; ///< the host can be cancelled between batches

    const Model& model_;
    Job& job_;
    const plugin::Host& host_;
    const glm::dmat4 basis_, inverseBasis_;
    std::vector<Placed> placed_;
    std::map<std::string, std::string> meshes_;
    std::map<int, Json> materialIds_;
    Json edits_ = Json::array();
    unsigned lastId_ = 2; ///< 1 and 2 are the render and world settings
};

} // namespace

void sendModel(const Model& model, Job& job, const plugin::Host& host) {
    ModelSender(model, job, host).send();
}

} // namespace raystage::importer
