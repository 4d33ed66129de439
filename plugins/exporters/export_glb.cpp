#include "plugins/exporters/glb_file.h"
#include "plugins/exporters/glb_materials.h"
#include "plugins/exporters/projected_uvs.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/primitives.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/schema/color_temperature.h"
#include "scenegraph/staging/framing.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace raystage {
namespace {

using nlohmann::json;

/// A glTF node can only move, turn and scale.
bool fitsInNode(const glm::dmat3& matrix) {
    const auto isSquare = [](glm::dvec3 a, glm::dvec3 b) { return std::abs(dot(a, b)) < 1e-6 * length(a) * length(b); };
    return isSquare(matrix[0], matrix[1]) && isSquare(matrix[1], matrix[2]) && isSquare(matrix[2], matrix[0]);
}

json cameraOf(const Entity& camera, ExportJob& job) {
    constexpr double nearest = 0.001, farthest = 10000;
    const double aspect = renderAspect(job.scene);
    const View view = viewThrough(camera, glm::dmat4(1), aspect);
    if (view.shift != glm::dvec2(0) || camera.get(keys::camera::depthOfField))
        job.note("glTF cameras have no shift or depth of field", camera);
    json lens{{"znear", nearest}, {"zfar", farthest}};
    lens.update(view.isOrthographic ? json{{"xmag", view.halfSize.x}, {"ymag", view.halfSize.y}}
                                    : json{{"yfov", 2 * std::atan(view.halfSize.y)}, {"aspectRatio", aspect}});
    const std::string type = view.isOrthographic ? "orthographic" : "perspective";
    return {{"name", camera.name()}, {"type", type}, {type, lens}};
}

json lightOf(const Entity& light, ExportJob& job) {
    using namespace keys::light;
    constexpr double lumensPerWatt = 683, pi = glm::pi<double>();
    const glm::dvec3 tint =
        light.get(color) *
        (light.get(useTemperature) ? max(rgbOfXyz(blackBodyXyz(light.get(temperature))), 0.0) : glm::dvec3(1));
    const double excess = std::max({tint.r, tint.g, tint.b, 1.0});
    json result{{"name", light.name()}, {"color", {tint.r / excess, tint.g / excess, tint.b / excess}}};
    const auto shine = [&](const char* type, double watts) {
        result.update({{"type", type}, {"intensity", watts * excess * lumensPerWatt}});
    };
    const auto cone = [&](double half, double blend) {
        result["spot"] = {{"outerConeAngle", half}, {"innerConeAngle", half * (1 - std::max(blend, 1e-4))}};
    };
    if (light.kind == Kind::SunLight) {
        shine("directional", light.get(sunStrength));
    } else if (light.kind == Kind::AreaLight) {
        job.note("glTF has no area lights, so they became wide spots", light);
        shine("spot", light.get(power) / pi);
        cone(pi / 2, 1);
    } else {
        shine(light.kind == Kind::SpotLight ? "spot" : "point", light.get(power) / (4 * pi));
        if (light.kind == Kind::SpotLight)
            cone(glm::radians(light.get(spotAngle)) / 2, light.get(spotBlend));
    }
    return result;
}

class GlbWriter {
public:
    explicit GlbWriter(ExportJob& job) : job_(job), images_(job) {}

    std::string write(std::span<const PlacedNode> shapes) && {
        for (const PlacedNode& shape : shapes)
            addShape(shape);
        for (const auto& [camera, toWorld] : visibleNodes(job_.scene, Family::Camera))
            addNode(*camera, zUpToYUp * rigidPart(toWorld),
                    {{"camera", file_.add("cameras", cameraOf(*camera, job_))}});
        for (const auto& [light, toWorld] : visibleNodes(job_.scene, Family::Light)) {
            json node;
            json& lights = file_.extension(file_.json, "KHR_lights_punctual")["lights"];
            node["extensions"]["KHR_lights_punctual"]["light"] = lights.size();
            lights.push_back(lightOf(*light, job_));
            addNode(*light, zUpToYUp * rigidPart(toWorld), node);
        }
        file_.json["scene"] = file_.add("scenes", {{"nodes", nodes_}});
        return file_.bytes();
    }

private:
    /// The accessors of one mesh, which all nodes and materials that use it share.
    struct Geometry {
        json attributes;
        std::map<std::size_t, std::size_t> indicesBySlot;
    };

    void addNode(const Entity& entity, const glm::dmat4& matrix, json node) {
        node["name"] = entity.name();
        if (matrix != glm::dmat4(1))
            node["matrix"] = std::vector(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
        nodes_.push_back(file_.add("nodes", std::move(node)));
    }

    void addShape(const PlacedNode& shape) {
        const Mesh mesh = meshOf(*shape.node);
        const bool isShared = fitsInNode(shape.toWorld);
        const bool projects = needsProjectedUvs(job_.scene, *shape.node);
        // Scales that differ by rounding alone share their UVs.
        const glm::vec3 scale = projects ? scaleOf(shape.toWorld) : glm::vec3(0);
        const auto [entry, isNew] =
            geometries_.try_emplace({fmt::format("{} {:.5g} {:.5g} {:.5g}", mesh.digest(), scale.x, scale.y, scale.z),
                                     isShared ? Id::None : shape.node->id});
        if (isNew)
            entry->second = addGeometry(transformed(projects ? withProjectedUvs(*mesh, scale) : *mesh,
                                                    isShared ? zUpToYUp : zUpToYUp * shape.toWorld));
        json primitives;
        for (const auto& [slot, indices] : entry->second.indicesBySlot) {
            json primitive{{"attributes", entry->second.attributes}, {"indices", indices}};
            const Entity* material = job_.scene.find(materialNamedBy(*shape.node, slot));
            if (material)
                primitive["material"] = materialIndexOf(*material);
            if (!material || !material->get(keys::material::vertexColors))
                primitive["attributes"].erase("COLOR_0"); // glTF would always show them
            primitives.push_back(primitive);
        }
        addNode(*shape.node, isShared ? zUpToYUp * shape.toWorld * transpose(zUpToYUp) : glm::dmat4(1),
                {{"mesh", file_.addOnce("meshes", {{"primitives", primitives}})}});
    }

    Geometry addGeometry(MeshData mesh) {
        constexpr int floats = 5126, integers = 5125, vertexData = 34962, indexData = 34963;
        Geometry geometry;
        const auto bytesOf = [](const auto& items, std::size_t begin, std::size_t end) {
            return std::string_view(reinterpret_cast<const char*>(&items[begin]), (end - begin) * sizeof items[0]);
        };
        const auto attribute = [&]<class Vector>(const char* name, const std::vector<Vector>& values) {
            if (!values.empty())
                geometry.attributes[name] = file_.add(
                    "accessors", {{"bufferView", file_.addBytes(bytesOf(values, 0, values.size()), vertexData)},
                                  {"componentType", floats},
                                  {"count", values.size()},
                                  {"type", fmt::format("VEC{}", Vector::length())}});
        };
        Bounds bounds;
        for (const glm::vec3 position : mesh.positions)
            bounds.include(position);
        for (std::vector<glm::vec2>* set : {&mesh.uvs, &mesh.secondUvs})
            for (glm::vec2& uv : *set)
                uv.y = 1 - uv.y;
        if (!mesh.secondUvs.empty())
            mesh.uvs.resize(mesh.secondUvs.size());
        attribute("POSITION", mesh.positions);
        file_.json["accessors"].back().update(
            {{"min", {bounds.min.x, bounds.min.y, bounds.min.z}}, {"max", {bounds.max.x, bounds.max.y, bounds.max.z}}});
        attribute("NORMAL", mesh.normals);
        attribute("TEXCOORD_0", mesh.uvs);
        attribute("TEXCOORD_1", mesh.secondUvs);
        attribute("COLOR_0", mesh.colors);
        for (std::size_t slot = 0, begin = 0; slot < mesh.slotEnds.size(); begin = mesh.slotEnds[slot++])
            if (const std::size_t end = mesh.slotEnds[slot]; end > begin)
                geometry.indicesBySlot[slot] = file_.add(
                    "accessors", {{"bufferView", file_.addBytes(bytesOf(mesh.triangles, begin, end), indexData)},
                                  {"componentType", integers},
                                  {"count", 3 * (end - begin)},
                                  {"type", "SCALAR"}});
        return geometry;
    }

    std::size_t materialIndexOf(const Entity& material) {
        const auto [entry, isNew] = materials_.try_emplace(material.id);
        if (isNew)
            entry->second = file_.add("materials", gltfMaterialOf(asPrincipled(material, job_), file_, images_, job_));
        return entry->second;
    }

    ExportJob& job_;
    GlbFile file_;
    ImagePacker images_;
    std::vector<std::size_t> nodes_;
    /// By digest and the scale of projected UVs, and by node if that had to be baked in.
    std::map<std::pair<std::string, Id>, Geometry> geometries_;
    std::map<Id, std::size_t> materials_;
};

} // namespace

void writeGlb(ExportJob& job) {
    const std::vector<PlacedNode> shapes = shapesToExport(job);
    writeAtomically(job.file, GlbWriter(job).write(shapes));
}

} // namespace raystage
