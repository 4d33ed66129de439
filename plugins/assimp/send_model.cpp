#include "plugins/assimp/model.h"
#include "plugins/assimp/surface.h"
#include "plugins/assimp/vertex_colors.h"
#include "scenegraph/schema/error.h"

#include <glm/gtc/type_ptr.hpp>

namespace raystage::importer {
namespace {

template <class Vector>
const typename Vector::value_type* numbersOf(const std::vector<Vector>& vectors) {
    return vectors.empty() ? nullptr : glm::value_ptr(vectors.front());
}

/// A set that the polygons do not have counts as their first.
std::size_t uvSetIn(const Polygons& polygons, const std::string& wanted) {
    for (std::size_t set = 0; set < polygons.uvSets.size() && !wanted.empty(); ++set)
        if (wanted == std::to_string(set) || wanted == polygons.uvSets[set].name)
            return set;
    return 0;
}

/// Changes the units and axes of every mesh and transform, so that no node has to carry a correction.
class ModelSender {
public:
    ModelSender(Model& model, Job& job, const plugin::Host& host)
        : model_(model), job_(job), host_(host), basis_(model.toRaystage), inverseBasis_(inverse(basis_)) {}

    void send() {
        for (Node& node : model_.nodes) {
            placed_.push_back(addNode(node));
            node.parts.clear();
        }
        flush();
    }

private:
    struct Placed {
        Json id;
        glm::dmat4 forChildren{1}; ///< takes back the turn that makes a camera or a light face down -Z
    };

    struct SentMesh {
        std::string name; ///< empty if there are no triangles
        std::vector<std::size_t> slots;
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
        std::vector<int> materials; // one for each slot of the node
        std::vector<SurfacePart> parts;
        for (const Part& part : node.parts) {
            parts.push_back({part.polygons.get()});
            for (const int material : part.materials) {
                const std::size_t slot = std::ranges::find(materials, material) - materials.begin();
                if (slot == materials.size())
                    materials.push_back(material);
                parts.back().destinations.push_back(destinationOf(*part.polygons, material, slot));
            }
        }
        const auto [entry, isNew] = meshes_.try_emplace(identityOf(parts, node.geometric));
        if (isNew && !parts.empty())
            entry->second = addMesh(buildSurface(parts, basis_ * node.geometric, node.name, job_.report));
        const SentMesh& mesh = entry->second;
        if (mesh.name.empty())
            return {};
        Json ids = Json::array();
        for (const std::size_t slot : mesh.slots)
            ids.push_back(materialId(materials[slot]));
        return {{"type", "mesh"}, {"mesh", mesh.name}, {"materials", ids}};
    }

    Destination destinationOf(const Polygons& polygons, int material, std::size_t slot) const {
        const std::span<const std::string> wanted =
            material == noMaterial ? std::span<const std::string>() : model_.materials[material].uvSets();
        const std::size_t first = wanted.empty() ? 0 : uvSetIn(polygons, wanted[0]);
        return {slot, first, wanted.size() > 1 ? uvSetIn(polygons, wanted[1]) : std::size_t(first == 0)};
    }

    /// Equal for nodes whose triangles and slots come out the same, whatever materials fill the slots.
    static std::string identityOf(std::span<const SurfacePart> parts, const glm::dmat4& geometric) {
        std::string identity(reinterpret_cast<const char*>(&geometric), sizeof geometric);
        for (const SurfacePart& part : parts) {
            identity += fmt::format(";{}", fmt::ptr(part.polygons));
            for (const auto& [slot, uvSet, secondUvSet] : part.destinations)
                identity += fmt::format(" {} {} {}", slot, uvSet, secondUvSet);
        }
        return identity;
    }

    SentMesh addMesh(const Surface& surface) const {
        if (surface.triangles.empty())
            return {};
        const Vertices& vertices = surface.vertices;
        const std::string name = std::to_string(meshes_.size());
        host_.addMesh(name, {vertices.size(), numbersOf(vertices.positions), numbersOf(vertices.normals),
                             numbersOf(vertices.uvs), surface.triangles.size(), numbersOf(surface.triangles),
                             surface.slotEnds.size(), surface.slotEnds.data(), numbersOf(vertices.secondUvs),
                             numbersOf(vertices.colors)});
        return {name, surface.slots};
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

    Model& model_; ///< its polygons are freed once they have been sent
    Job& job_;
    const plugin::Host& host_;
    const glm::dmat4 basis_, inverseBasis_;
    std::vector<Placed> placed_;
    std::map<std::string, SentMesh> meshes_;
    std::map<int, Json> materialIds_;
    Json edits_ = Json::array();
    unsigned lastId_ = 2; ///< 1 and 2 are the render and world settings
};

} // namespace

std::vector<glm::dmat4> worldMatricesOf(const std::vector<Node>& nodes) {
    std::vector<glm::dmat4> matrices;
    matrices.reserve(nodes.size());
    for (const Node& node : nodes)
        matrices.push_back(node.parent == noParent ? node.local : matrices[node.parent] * node.local);
    return matrices;
}

void sendModel(Model model, Job& job, const plugin::Host& host) {
    host.describeSpace(glm::value_ptr(model.toRaystage), model.isSpaceDeclared);
    if (model.convertsAtTop) {
        for (Node& node : model.nodes)
            if (node.parent == noParent)
                node.local = glm::dmat4(model.toRaystage) * node.local;
        model.toRaystage = glm::dmat3(1);
    }
    useVertexColors(model, job.report);
    ModelSender(model, job, host).send();
}

} // namespace raystage::importer
