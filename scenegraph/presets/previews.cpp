#include "scenegraph/presets/previews.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/file_stamp.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/presets/material_uses.h"
#include "scenegraph/presets/preset.h"
#include "scenegraph/staging/framing.h"

#include <nlohmann/json.hpp>

namespace raystage {
namespace {

/// The chequers show how a material reflects and bends light.
constexpr std::string_view materialStage = R"({
    "raystage": 1,
    "world": {"environment": "studio", "strength": 1.15},
    "materials": [
        {"id": 3},
        {"id": 4, "model": "lambert", "base_color": [0.27, 0.27, 0.28], "base_color_map": {"pattern": "checker"},
         "base_color_map_color_b": [0.66, 0.66, 0.66], "base_color_map_coordinates": "box",
         "base_color_map_scale": [0.28, 0.28]}],
    "nodes": [
        {"type": "sphere", "exact": false, "segments": 64, "position": [0, 0, 0.56], "materials": [3]},
        {"type": "torus", "radius": 0.36, "tube_radius": 0.07, "position": [0, 0, 0.07], "materials": [3]},
        {"type": "plane", "size": [14, 14], "materials": [4]}]})";

constexpr std::string_view environmentStage = R"({
    "raystage": 1,
    "world": {"ground": true, "ground_color": [0.4, 0.4, 0.4]},
    "materials": [
        {"id": 3, "base_color": [0.9, 0.9, 0.9], "metallic": 1, "roughness": 0.03},
        {"id": 4, "base_color": [0.8, 0.8, 0.8], "roughness": 0.6}],
    "nodes": [
        {"type": "sphere", "position": [-0.25, 0, 0.5], "materials": [3]},
        {"type": "sphere", "radius": 0.26, "position": [0.55, -0.2, 0.26], "materials": [4]}]})";

constexpr Id subjectId{3};

struct Viewpoint {
    double elevation, distance, focalLength;
};

Scene photographed(const Scene& stage, Edits edits, const Viewpoint& from) {
    using namespace keys::render;
    glm::dmat4 toWorld = orbitOrientation(studioAzimuth, from.elevation);
    toWorld[3] = glm::dvec4(0, 0, 0.5, 1) + toWorld[2] * from.distance;
    Entity eye(Kind::Camera, stage.nextId());
    setLocalMatrix(eye.set(keys::camera::focalLength, from.focalLength), toWorld);
    append(edits, {Add{eye}, setTo(Id::Render, width, previewSide), setTo(Id::Render, height, previewSide),
                   setTo(Id::Render, samples, 32)});
    return applyEdits(stage, edits).scene;
}

std::string stampedName(const ImageSource& image) {
    return image.bytes() ? image.name() : textOfPath(image.name()) + " " + FileStamp::of(image.name()).text();
}

} // namespace

Scene previewOf(const Entity& subject) {
    static const Scene forMaterials = parseScene(materialStage, {}).scene,
                       forEnvironments = parseScene(environmentStage, {}).scene;
    if (subject.kind == Kind::World)
        return photographed(forEnvironments, lightWith(subject), {8, 2.3, 45});
    Entity material = subject;
    material.id = subjectId;
    material.assign(keys::name, std::nullopt);
    material.assign(keys::origin, std::nullopt);
    return photographed(forMaterials, {Remove{subjectId}, Add{material}}, {24, 3, 80});
}

Scene previewOf(const Scene& scene, Id material) {
    const Entity& subject = scene.at(material);
    if (scaledBy(subject, 2) == subject)
        return previewOf(subject);
    return previewOf(scaledBy(subject, 1 / modelSizeOf(scene, usersOf(scene, {material}))));
}

std::string digestOfPreview(const Scene& preview) {
    const JsonNames names{.image = stampedName, .exists = [](Id) { return true; }};
    std::string text;
    for (const Entity* entity : preview.all())
        text += entityToJson(*entity, names).dump();
    return digestOfBytes(text);
}

} // namespace raystage
