#pragma once

#include "scenegraph/schema/properties.h"

namespace raystage {

/// A view along an axis is orthographic only until it is turned.
enum class ViewLook { Perspective, Orthographic, AlongAxis };

/// How the editor was looking at the scene when it was saved. These are among the render settings, and change no
/// picture.
namespace keys::view {
extern const Key<Mode> mode;
extern const Key<int> sampleCap;
extern const Key<bool> inCamera;
extern const Key<glm::dvec3> pivot;
extern const Key<glm::dvec2> angles;
extern const Key<double> distance, slope;
extern const Key<ViewLook> look;
inline constexpr std::array<const Property*, 8> all{&mode,   &sampleCap, &inCamera, &pivot,
                                                    &angles, &distance,  &slope,    &look};
} // namespace keys::view

} // namespace raystage
