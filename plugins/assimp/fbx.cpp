#include "plugins/api/limits.h"
#include "plugins/assimp/devices.h"
#include "plugins/assimp/fbx_arrays.h"
#include "plugins/assimp/fbx_geometry.h"
#include "plugins/assimp/fbx_materials.h"
#include "plugins/assimp/fbx_transforms.h"
#include "plugins/assimp/side_files.h"
#include "plugins/assimp/text.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <ranges>

namespace raystage::importer {
namespace {

using glm::dmat4;
using glm::dvec3;

constexpr glm::dmat3 facingX{{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}};
constexpr glm::dmat3 facingDownY{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};

Json cameraOf(const FbxObject& camera, bool isFromBlender) {
    constexpr double millimetresPerInch = 25.4;
    // A zoom of 1 shows 30 units, except that Blender writes the size itself.
    if (camera.number("CameraProjectionType", 0) == 1)
        return orthographicCamera(camera.number("OrthoZoom", 1) * (isFromBlender ? 1 : 30), "auto");
    // The aperture mode says which of several numbers counts: 1 and 2 are angles, and 3 is the focal length.
    const int mode = camera.number("ApertureMode", 3);
    if (mode != 3 && !camera.sets("FocalLength") && camera.sets("FieldOfView"))
        return cameraWithAngle(glm::radians(camera.number("FieldOfView", 0)), mode == 2 ? "vertical" : "horizontal");
    return perspectiveCamera(camera.number("FocalLength", 35), camera.number("FilmWidth", 0.816) * millimetresPerInch,
                             "auto");
}

Json lightOf(const FbxObject& light, const std::string& name, Report& report) {
    const dvec3 color = light.vector("Color", dvec3(1));
    const double amount = light.number("Intensity", 100) / 100;
    switch (static_cast<int>(light.number("LightType", 0))) {
    case 1:
        return sunLight(color, amount);
    case 2:
        return spotLight(color, amount, light.number("InnerAngle", 0), light.number("OuterAngle", 45));
    case 3:
        report.note("FBX does not hold the size of area lights, so they are 1 m wide", name);
        return areaLight(color, amount);
    default:
        return pointLight(color, amount);
    }
}

class FbxReader {
public:
    FbxReader(const FbxOutline& outline, Model& model, Job& job)
        : outline_(outline), model_(model), nodes_(model.nodes), report_(job.report), materials_(outline, job) {}

    void read() {
        readHierarchy();
        applyScaleInheritance();
        toWorld_ = worldMatricesOf(nodes_);
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            const FbxObject& source = *sources_[index];
            node.visible = source.number("Visibility", 1) != 0;
            if (!node.visible)
                report_.note("objects that are hidden in the file stay hidden", node.name);
            addDevices(index);
            for (const FbxObject* geometry : source.all("Geometry"))
                addPart(index, *geometry);
        }
    }

private:
    /// A model that is connected to nothing stands at the top; one with several parents stays with the first.
    void readHierarchy() {
        const std::vector<const FbxObject*> models = outline_.all("Model"), tops = outline_.root().all("Model");
        plugin::objectLimit.check(models.size());
        std::set<const FbxObject*> children;
        for (const FbxObject* model : models)
            std::ranges::copy(model->all("Model"), std::inserter(children, children.end()));
        for (const FbxObject* top : tops)
            addTree(*top);
        for (const FbxObject* model : models)
            if (!children.contains(model))
                addTree(*model);
        for (const FbxObject* model : models)
            if (!nodeOf_.contains(model))
                report_.note("objects that are their own ancestors were left out", model->name);
    }

    void addTree(const FbxObject& top) {
        for (std::vector<std::pair<const FbxObject*, int>> stack{{&top, noParent}}; !stack.empty();) {
            const auto [source, parent] = stack.back();
            stack.pop_back();
            if (!nodeOf_.emplace(source, nodes_.size()).second)
                continue;
            const std::vector<const FbxObject*> children = source->all("Model");
            for (const FbxObject* child : children | std::views::reverse)
                stack.emplace_back(child, nodes_.size());
            sources_.push_back(source);
            nodes_.push_back({source->name, parent, localMatrixOf(*source), geometricMatrixOf(*source)});
        }
    }

    /// Inherit type 1 multiplies matrices. Type 0 applies the scale from above along the child's own
    /// axes, and type 2 does so without the parent's own share of it.
    void applyScaleInheritance() {
        const auto ownScale = [&](int index) { return sources_[index]->vector("Lcl Scaling", dvec3(1)); };
        const auto scaling = [](dvec3 factors) { return glm::dmat3(scale(dmat4(1), factors)); };
        std::vector<dvec3> carried(nodes_.size());
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            const int type = sources_[index]->number("InheritType", 1);
            carried[index] = ownScale(index);
            if (node.parent == noParent || type == 1 || determinant(scaling(carried[node.parent])) == 0)
                continue;
            const dvec3 above = carried[node.parent], kept = type == 2 ? above / ownScale(node.parent) : above;
            const glm::dvec4 position = node.local[3];
            node.local = dmat4(scaling(1.0 / above) * glm::dmat3(node.local) * scaling(kept));
            node.local[3] = position;
            carried[index] *= kept;
        }
    }

    void addDevices(std::size_t index) {
        Node& node = nodes_[index];
        for (const FbxObject* attribute : sources_[index]->all("NodeAttribute")) {
            if (attribute->subtype == "Camera")
                node.devices.push_back(
                    {cameraOf(*attribute, outline_.isFromBlender()), aimOf(index).value_or(facingX)});
            else if (attribute->subtype == "Light")
                node.devices.push_back({lightOf(*attribute, node.name, report_), aimOf(index).value_or(facingDownY)});
        }
    }

    /// The orientation of a camera or light that has a target, which overrides its own rotation.
    std::optional<glm::dmat3> aimOf(std::size_t index) const {
        const auto& sources = sources_[index]->sources;
        const auto link = std::ranges::find(sources, "LookAtProperty", &FbxObject::Source::property);
        if (link == sources.end() || !nodeOf_.contains(link->object))
            return std::nullopt;
        const glm::dmat3 toLocal = inverse(glm::dmat3(toWorld_[index]));
        const dvec3 back = normalize(toLocal * dvec3(toWorld_[index][3] - toWorld_[nodeOf_.at(link->object)][3]));
        const dvec3 right = cross(normalize(toLocal * inverse(model_.toRaystage)[2]), back);
        if (length(right) > 1e-6)
            return glm::dmat3(normalize(right), cross(back, normalize(right)), back);
        return std::nullopt;
    }

    void addPart(std::size_t index, const FbxObject& geometry) {
        Node& node = nodes_[index];
        if (geometry.subtype != "Mesh")
            return report_.note(geometry.subtype == "Line" ? pointsAndLinesLeftOut : curvesLeftOut, node.name);
        // A skin poses each instance differently.
        const std::vector<const FbxObject*> clusters = deformersOf(geometry, "Cluster");
        std::shared_ptr<Polygons>& polygons = polygons_[&geometry];
        if (!polygons || !clusters.empty())
            polygons = std::make_shared<Polygons>(readFbxGeometry(geometry, node.name, report_));
        if (!clusters.empty())
            poseSkin(*polygons, clusters, index);
        std::vector<int> materials;
        for (const FbxObject* source : sources_[index]->all("Material")) {
            const auto [entry, isNew] = materialIndices_.emplace(source, model_.materials.size());
            if (isNew)
                model_.materials.push_back(materials_.read(*source));
            materials.push_back(entry->second);
        }
        node.parts.push_back({polygons, materials.empty() ? std::vector{noMaterial} : materials});
    }

    void poseSkin(Polygons& polygons, const std::vector<const FbxObject*>& clusters, std::size_t index) {
        const dmat4 geometric = nodes_[index].geometric;
        std::vector<dmat4> sums(polygons.positions->size(), dmat4(0));
        for (const FbxObject* cluster : clusters) {
            const auto toBone = arrayIn<double>((*cluster->record)["Transform"]);
            const auto points = arrayIn<std::uint32_t>((*cluster->record)["Indexes"]);
            const auto weights = arrayIn<double>((*cluster->record)["Weights"]);
            const std::vector<const FbxObject*> bones = cluster->all("Model");
            if (points.empty())
                continue;
            if (toBone.size() != 16 || bones.empty() || !nodeOf_.contains(bones[0]))
                return report_.note("skins that could not be posed keep their bind shape", nodes_[index].name);
            const dmat4 pose = inverse(toWorld_[index] * geometric) * toWorld_[nodeOf_[bones[0]]] *
                               glm::make_mat4(toBone.data()) * geometric;
            for (std::size_t entry = 0; entry < std::min(points.size(), weights.size()); ++entry)
                if (points[entry] < sums.size())
                    sums[points[entry]] += pose * weights[entry];
        }
        applySkin(polygons, sums);
    }

    const FbxOutline& outline_;
    Model& model_;
    std::vector<Node>& nodes_;
    Report& report_;
    FbxMaterials materials_;
    std::vector<const FbxObject*> sources_; ///< one for each node
    std::vector<dmat4> toWorld_;            ///< one for each node
    std::map<const FbxObject*, std::size_t> nodeOf_;
    std::map<const FbxObject*, std::shared_ptr<Polygons>> polygons_;
    std::map<const FbxObject*, int> materialIndices_;
};

} // namespace

Model readFbx(Job& job) {
    const std::string file = readBytes(job.file);
    const FbxOutline outline(withoutByteOrderMark(file));
    Model model{.toRaystage = yUpToZUp * toMetresWithYUp(outline.settings()),
                .isSpaceDeclared = true,
                .convertsAtTop = outline.isFromBlender()};
    FbxReader(outline, model, job).read();
    if (!outline.all("AnimationCurve").empty())
        job.report.note("animation is not imported; the model stands in the pose that the file stores");
    return model;
}

} // namespace raystage::importer
