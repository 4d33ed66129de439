// COLLADA, 3DS and 3MF, whose hierarchies and materials Assimp reads.
#include "plugins/assimp/assimp_materials.h"
#include "plugins/assimp/assimp_scene.h"
#include "plugins/assimp/cut_off.h"
#include "plugins/assimp/devices.h"
#include "plugins/assimp/side_files.h"
#include "plugins/assimp/zip.h"
#include "scenegraph/schema/error.h"

#include <glm/trigonometric.hpp>

#include <span>

namespace raystage::importer {
namespace {

using glm::dvec3;

Json lightOf(const aiLight& light) {
    const dvec3 color = toGlm(light.mColorDiffuse);
    if (light.mType == aiLightSource_DIRECTIONAL)
        return sunLight(color, 1);
    if (light.mType == aiLightSource_SPOT)
        return spotLight(color, 1, glm::degrees(light.mAngleInnerCone), glm::degrees(light.mAngleOuterCone));
    return pointLight(color, 1);
}

void attachDevices(const aiScene& scene, Model& model, Report& report) {
    const auto attach = [&](const aiString& name, Json properties) {
        const auto node = std::ranges::find(model.nodes, name.C_Str(), &Node::name);
        if (node != model.nodes.end())
            node->devices.push_back({std::move(properties)});
    };
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) {
        // Where Assimp finds no angle, it takes its default, which is in radians, for degrees.
        const bool hasAngle = std::abs(glm::degrees(camera->mHorizontalFOV) - aiCamera().mHorizontalFOV) > 1e-5;
        if (!hasAngle)
            report.note("cameras whose lens could not be read have a standard one", camera->mName.C_Str());
        attach(camera->mName,
               hasAngle ? cameraWithAngle(camera->mHorizontalFOV, "horizontal") : Json{{"type", "camera"}});
    }
    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) {
        if (light->mType == aiLightSource_AMBIENT)
            report.note("ambient lights are not supported and were left out", light->mName.C_Str());
        else
            attach(light->mName, lightOf(*light));
    }
}

Model modelOf(const aiScene& scene, Job& job) {
    Model model{.nodes = nodesOf(scene, job.report)};
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials))
        model.materials.push_back(phongMaterial(scene, *source, job));
    return model;
}

/// Assimp passes over the unit, so it is looked up in the package's model.
double metresPerUnitOf3mf(std::string_view package) {
    const std::map<std::string, double> units{
        {"micron", 1e-6}, {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};
    const std::string text = headOfZipEntry(package, ".model");
    const std::size_t start = std::min(text.find("<model"), text.size());
    const std::string tag = text.substr(start, text.find('>', start) - start);
    for (const auto& [name, metres] : units)
        if (tag.find('"' + name + '"') != tag.npos || tag.find('\'' + name + '\'') != tag.npos)
            return metres;
    return 0.001;
}

} // namespace

Model readCollada(Job& job) {
    const std::string text = readBytes(job.file);
    if (text.find("<COLLADA") != text.npos && text.rfind("</COLLADA>") == text.npos)
        refuseCutOff();
    const std::shared_ptr<const aiScene> source = parseWithAssimp(text, "dae", job.report);
    const aiScene& scene = *source;
    Model model = modelOf(scene, job);
    // Assimp's root scales the file's units to metres and turns its axes to Y up.
    model.toRaystage = yUpToZUp * glm::dmat3(toGlm(scene.mRootNode->mTransformation));
    model.isSpaceDeclared = true;
    attachDevices(scene, model, job.report);
    if (text.find("<orthographic") != text.npos)
        job.report.note("orthographic COLLADA cameras are not supported and have become perspective ones");
    if (text.find("<instance_controller") != text.npos || scene.HasAnimations())
        job.report.note("COLLADA animation, skins and morphs are not applied; meshes keep their bind shape");
    return model;
}

Model read3ds(Job& job) {
    const std::string bytes = readBytes(job.file);
    std::uint32_t declaredSize = 0;
    if (bytes.starts_with("MM"))
        bytes.copy(reinterpret_cast<char*>(&declaredSize), sizeof declaredSize, 2);
    if (bytes.size() < declaredSize)
        refuseCutOff();
    const std::shared_ptr<const aiScene> scene = parseWithAssimp(bytes, "3ds", job.report);
    if (scene->HasCameras() || scene->HasLights())
        job.report.note("the cameras and lights of 3DS files are not supported and were left out");
    if (scene->HasAnimations())
        job.report.note("animation is not imported; the model stands as in its first frame");
    return modelOf(*scene, job);
}

Model read3mf(Job& job) {
    const std::string package = readBytes(job.file);
    if (headOfZipEntry(package, ".model.rels").find(".model\"") != std::string::npos)
        throw Error("its objects lie in separate parts (3MF's production extension), which is not supported; export it "
                    "as a generic 3MF or as STL");
    const double metresPerUnit = metresPerUnitOf3mf(package);
    const std::shared_ptr<const aiScene> scene = parseWithAssimp(package, "3mf", job.report);
    Model model = modelOf(*scene, job);
    model.toRaystage = glm::dmat3(metresPerUnit);
    model.isSpaceDeclared = true;
    model.tinted = Tinted::All;
    for (std::size_t index = 0; index < model.materials.size(); ++index) // its colours are sRGB
        if (aiColor3D color; scene->mMaterials[index]->Get(AI_MATKEY_COLOR_DIFFUSE, color) == aiReturn_SUCCESS &&
                             !model.materials[index].properties().contains("base_color_map"))
            model.materials[index].setColor(glm::dvec3(fromSrgb({color.r, color.g, color.b, 1})));
    return model;
}

} // namespace raystage::importer
