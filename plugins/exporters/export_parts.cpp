#include "plugins/exporters/export_parts.h"

#include "scenegraph/model/primitives.h"

#include <algorithm>

namespace raystage {

std::vector<PlacedNode> shapesToExport(ExportJob& job) {
    std::vector<PlacedNode> shapes = visibleNodes(job.scene, Family::Shape);
    std::erase_if(shapes, [&](const PlacedNode& shape) {
        const Mesh mesh = meshOf(*shape.node);
        if (!mesh.missingFile().empty())
            job.note("objects whose meshes are missing were left out", *shape.node);
        return mesh->triangles.empty() || !mesh.missingFile().empty();
    });
    if (shapes.empty())
        throw Error("the scene has no visible geometry to export");
    return shapes;
}

Entity asPrincipled(const Entity& material, ExportJob& job) {
    using namespace keys::material;
    Entity result = material;
    for (const Property* property : material.info().properties)
        if (property->appliesTo && !property->appliesTo(material))
            result.assign(*property, std::nullopt);
    const SurfaceModel original = material.get(model);
    result.set(model, SurfaceModel::Principled);
    if (original == SurfaceModel::Phong) {
        // The GGX lobe that is as wide as the Phong lobe with this exponent.
        result.set(roughness, std::pow(2 / (2 + material.get(shininess)), 0.25));
        result.set(metallic, material.get(reflectivity));
    } else if (original != SurfaceModel::Principled) {
        result.set(roughness, 1).set(roughnessMap.image, {}).set(specular, 0);
    }
    if (original == SurfaceModel::Phong || original == SurfaceModel::OrenNayar)
        job.note("Phong and Oren-Nayar materials were approximated", material);
    return result;
}

MeshData transformed(MeshData mesh, const glm::dmat4& matrix) {
    const glm::dmat3 linear(matrix);
    const bool mirrors = determinant(linear) < 0;
    const glm::dmat3 forNormals(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    for (glm::vec3& position : mesh.positions)
        position = matrix * glm::dvec4(position, 1);
    for (glm::vec3& normal : mesh.normals) {
        const glm::dvec3 turned = forNormals * glm::dvec3(mirrors ? -normal : normal);
        normal = std::isnormal(length(turned)) ? normalize(turned) : glm::dvec3(0, 1, 0);
    }
    if (mirrors)
        for (glm::uvec3& triangle : mesh.triangles)
            std::swap(triangle.y, triangle.z);
    return mesh;
}

} // namespace raystage
