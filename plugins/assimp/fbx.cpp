#include "plugins/assimp/assimp_scene.h"
#include "plugins/assimp/devices.h"
#include "plugins/assimp/fbx_materials.h"
#include "plugins/assimp/side_files.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <glm/gtc/matrix_transform.hpp>

#include <deque>
#include <ranges>
#include <span>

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

/// The deformers of one subtype on a model's geometry, such as the clusters of its skin.
std::vector<const FbxObject*> deformersOf(const FbxObject& model, std::string_view subtype) {
    std::vector<const FbxObject*> found;
    for (const FbxObject* geometry : model.all("Geometry"))
        for (const FbxObject* deformer : geometry->all("Deformer"))
            std::ranges::copy_if(deformer->all("Deformer"), std::back_inserter(found),
                                 [&](const FbxObject* part) { return part->subtype == subtype; });
    return found;
}

/// Assimp drops normals, UVs and colours that are given for whole faces.
bool hasLayerByFace(const FbxObject& model, std::string_view layer) {
    return std::ranges::any_of(model.all("Geometry"), [&](const FbxObject* geometry) {
        return (*geometry->record)[layer]["MappingInformationType"].value().text == "ByPolygon";
    });
}

/// Puts the outline's facts into the nodes that Assimp made.
class FbxCompleter {
public:
    FbxCompleter(const FbxOutline& outline, Model& model, Job& job)
        : outline_(outline), model_(model), nodes_(model.nodes), report_(job.report), materials_(outline, job) {}

    void complete() {
        matchNodes();
        applyScaleInheritance();
        toWorld_ = worldMatricesOf(nodes_);
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            const FbxObject& source = *sources_[index];
            node.visible = source.number("Visibility", 1) != 0;
            if (!node.visible)
                report_.note("objects that are hidden in the file stay hidden", node.name);
            addDevices(index);
            for (Part& part : node.parts) {
                part.material = materialOf(part, source);
                part.smoothing = hasLayerByFace(source, "LayerElementNormal") ? flatShading : smoothByAngle;
                poseSkin(part, index);
            }
            poseBlendShapes(node, source);
        }
    }

private:
    /// Names need not be unique, but Assimp keeps the file's order.
    void matchNodes() {
        std::map<std::string, std::deque<const FbxObject*>> byName;
        for (std::vector<const FbxObject*> stack{&outline_.root()}; !stack.empty();) {
            const FbxObject* source = stack.back();
            stack.pop_back();
            if (source != &outline_.root())
                byName[source->name].push_back(source);
            if (!source->subtype.ends_with("KEffector")) // Assimp leaves these out
                std::ranges::reverse_copy(source->all("Model"), std::back_inserter(stack));
        }
        for (const Node& node : nodes_) {
            std::deque<const FbxObject*>& namesakes = byName[node.name];
            if (namesakes.empty())
                throw Error("the place of \"{}\" in the hierarchy cannot be worked out", node.name);
            nodeOf_.emplace(namesakes.front(), sources_.size());
            sources_.push_back(namesakes.front());
            namesakes.pop_front();
        }
    }

    /// Assimp multiplies matrices, which is inherit type 1. Type 0 applies the scale from above along the child's own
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

    /// Assimp gives all instances of a mesh the materials of the first, so they only tell which slot a part is.
    int materialOf(const Part& part, const FbxObject& source) {
        const std::vector<const FbxObject*> own = source.all("Material");
        const std::string name = model_.source->mMaterials[part.material]->GetName().C_Str();
        const auto namesake = std::ranges::find(own, name, &FbxObject::name);
        if (std::any_of(namesake, own.end(),
                        [&](const FbxObject* other) { return other->name == name && other != *namesake; }))
            report_.note("materials of one object that have the same name cannot be told apart; the first is used",
                         source.name);
        const std::size_t slot =
            slotOf_.emplace(part.mesh, namesake == own.end() ? 0 : namesake - own.begin()).first->second;
        if (slot >= own.size())
            return noMaterial;
        const auto [entry, isNew] = materialIndices_.emplace(own[slot], model_.materials.size());
        if (isNew)
            model_.materials.push_back(materials_.read(*own[slot]));
        return entry->second;
    }

    /// Assimp's offset matrices hold only while the mesh's node is where it was at binding, so the file's are used.
    void poseSkin(Part& part, std::size_t index) {
        if (!part.mesh->HasBones())
            return;
        std::map<std::string, dmat4> poses;
        const dmat4 geometric = nodes_[index].geometric;
        for (const FbxObject* cluster : deformersOf(*sources_[index], "Cluster")) {
            const std::vector<FbxValue>& numbers = (*cluster->record)["Transform"].values;
            for (const FbxObject* bone : cluster->all("Model")) {
                if (numbers.size() != 16 || !nodeOf_.contains(bone))
                    continue;
                dmat4 toBone;
                for (int cell = 0; cell < 16; ++cell)
                    toBone[cell / 4][cell % 4] = numbers[cell].number;
                poses[bone->name] = inverse(toWorld_[index] * geometric) * toWorld_[nodeOf_[bone]] * toBone * geometric;
            }
        }
        for (const aiBone* bone : std::span(part.mesh->mBones, part.mesh->mNumBones)) {
            const auto pose = poses.find(bone->mName.C_Str());
            if (pose == poses.end()) {
                part.bones.clear();
                return report_.note("skins that could not be posed keep their bind shape", nodes_[index].name);
            }
            part.bones.push_back(pose->second);
        }
    }

    void poseBlendShapes(Node& node, const FbxObject& source) {
        for (const FbxObject* channel : deformersOf(source, "BlendShapeChannel")) {
            const double percent = channel->number("DeformPercent", (*channel->record)["DeformPercent"].value().number);
            const std::vector<const FbxObject*> shapes = channel->all("Geometry");
            if (percent == 0)
                continue;
            for (Part& part : node.parts) {
                const std::span targets(part.mesh->mAnimMeshes, part.mesh->mNumAnimMeshes);
                const auto target = std::ranges::find_if(targets, [&](const aiAnimMesh* candidate) {
                    const std::string_view name = candidate->mName.C_Str();
                    // Assimp names it after the shape, the channel or both.
                    return shapes.size() == 1 &&
                           (name == shapes[0]->name || name == channel->name || name.ends_with('.' + shapes[0]->name));
                });
                part.morphWeights.resize(targets.size());
                if (target == targets.end())
                    report_.note("blend shapes that could not be applied were left out", channel->name);
                else
                    part.morphWeights[target - targets.begin()] = percent / 100;
            }
        }
    }

    const FbxOutline& outline_;
    Model& model_;
    std::vector<Node>& nodes_;
    Report& report_;
    FbxMaterials materials_;
    std::vector<const FbxObject*> sources_; ///< one for each node
    std::vector<dmat4> toWorld_;            ///< one for each node
    std::map<const FbxObject*, std::size_t> nodeOf_;
    std::map<const aiMesh*, std::size_t> slotOf_;
    std::map<const FbxObject*, int> materialIndices_;
};

/// Blender writes its meshes in metres with Z up, and converts with the top nodes. Converting back there too leaves
/// them with the rotation and scale that they had in Blender.
void undoBlenderConversion(Model& model) {
    for (Node& node : model.nodes)
        if (node.parent == noParent)
            node.local = dmat4(model.toRaystage) * node.local;
    model.toRaystage = glm::dmat3(1);
}

void reportOmissions(const FbxOutline& outline, Report& report) {
    if (!outline.all("AnimationCurve").empty())
        report.note("animation is not imported; the model stands in the pose that the file stores");
    for (const FbxObject* model : outline.all("Model")) {
        for (const FbxObject* geometry : model->all("Geometry"))
            if (geometry->subtype != "Mesh" && geometry->subtype != "Line")
                report.note("curves and NURBS surfaces are not supported and were left out", model->name);
        if (hasLayerByFace(*model, "LayerElementUV") || hasLayerByFace(*model, "LayerElementColor"))
            report.note("UVs and colours that are given for whole faces were left out", model->name);
    }
}

} // namespace

Model readFbx(Job& job) {
    const std::string file = readBytes(job.file);
    const std::string_view bytes = withoutByteOrderMark(file);
    const FbxOutline outline(bytes);
    const double metresPerUnit = outline.settings().number("UnitScaleFactor", 1) / 100;
    if (!std::isnormal(metresPerUnit) || metresPerUnit < 0)
        throw Error("its unit of length is {} m, which cannot be", metresPerUnit);

    Model model{parseWithAssimp("model.fbx", {{"model.fbx", bytes}}, job.report)};
    // Assimp's root turns the file's axes to Y up.
    model.toRaystage = yUpToZUp * glm::dmat3(toGlm(model.source->mRootNode->mTransformation)) * metresPerUnit;
    model.nodes = nodesOf(*model.source);
    FbxCompleter(outline, model, job).complete();
    if (outline.isFromBlender())
        undoBlenderConversion(model);
    reportOmissions(outline, job.report);
    return model;
}

} // namespace raystage::importer
