#pragma once

#include "scenegraph/schema/entity.h"

// What the tracers do for one pixel and one material, for teaching.
namespace raystage {

enum class RayKind { Camera, Reflection, Refraction, Diffuse, CutOut, Shadow };

/// A pixel's rays are listed with the camera's first, and each after the one from whose end it starts.
struct TracedRay {
    RayKind kind = RayKind::Camera;
    int depth = 0; ///< how many lit surfaces came before it
    glm::dvec3 origin{0}, direction{0};
    double length = 0;                       ///< in metres; infinite if it leaves the scene
    Id node = Id::None, material = Id::None; ///< what it ends on; None for the sky, the ground and lights
    glm::dvec3 normal{0};                    ///< the shading normal there, on the side of the ray
    bool isBlocked = false;                  ///< of a shadow ray
    glm::dvec3 contribution{0}; ///< what it adds to the sample, scene-linear; on the ground, the light that falls there
};

/// The BRDF times the cosine, in the plane of incidence, for light that comes `incidence` degrees from the normal on
/// the -X side. There are `count` outgoing directions at even steps, from the -X horizon over the normal to the +X one.
/// Maps are left out.
std::vector<glm::dvec3> reflectanceSlice(const Entity& material, Mode mode, double incidence, int count);

} // namespace raystage
