#pragma once

#include "scenegraph/model/edit.h"

#include <span>

// Materials and environments that are ready to be put into any scene.
namespace raystage {

struct Preset {
    std::string name, category;
    Entity entity{Kind::Material}; ///< a material, or world settings
    bool fitsModel = false;        ///< its lengths are for a model of one metre, and are scaled to the one that gets it
    std::filesystem::path file;    ///< where one of the user's own lies

    bool isMaterial() const { return entity.kind == Kind::Material; }
};

/// Reads a JSON object of categories. Each is an object of names, and each of those a material or a world as a scene
/// file has it, without image files.
std::vector<Preset> presetsIn(std::string_view json, Kind kind);

/// The longest side of the box around these shapes, in metres, rounded to a power of two. It is 1 if there are none.
double modelSizeOf(const Scene& scene, std::span<const Id> shapes);

/// Scales what a material measures in metres: box-projected maps, the height of bumps and the depth of colour in glass.
Entity scaledBy(Entity material, double factor);

/// Changes each of an entity's linked or embedded images.
Entity withImages(Entity entity, const std::function<ImageSource(const ImageSource&)>& change);

struct PlacedMaterial {
    Id id;
    Edits edits; ///< none if the scene has it already
};

/// The scene's unchanged copy of a material preset, or else a new one for these shapes. A copy of one of the user's own
/// embeds its images, so that the scene does not depend on the library.
PlacedMaterial placeMaterial(const Scene& scene, const Preset& preset, std::span<const Id> shapes);

/// Takes the light of these world settings. The backdrop and the ground stay as they are.
Edits lightWith(const Entity& world);

} // namespace raystage
