#pragma once

#include "scenegraph/schema/property.h"

#include <array>

// Handles to every property. The *_properties.cpp files declare their defaults, ranges and help.
namespace raystage {

enum class Mode { Path, Solid };
enum class PixelFilter { Box, Tent, Gaussian };
enum class BitDepth { Eight, Sixteen };
enum class EnvironmentKind { None, Studio, Uniform, Image };
enum class Backdrop { Environment, Color, Transparent };
enum class Projection { Perspective, Orthographic };
enum class SensorFit { Auto, Horizontal, Vertical };
enum class Channel { Red, Green, Blue, Alpha };
enum class Wrap { Repeat, Clamp, Mirror };

/// The properties that lay an image over one input of a material.
struct TextureSlot {
    Key<ImageSource> image;
    Key<Channel> channel;
    Key<glm::dvec2> offset;
    Key<glm::dvec2> scale;
    Key<double> rotation;
    Key<Wrap> wrapU;
    Key<Wrap> wrapV;
    bool isScalar; ///< only these have a channel
};

namespace keys {

extern const Key<std::string> name;

namespace node {
extern const Key<bool> visible;
extern const Key<glm::dvec3> position, rotation, scale, shear;
} // namespace node

namespace shape {
extern const Key<Mesh> mesh;
extern const Key<std::vector<Id>> materials;
extern const Key<glm::dvec3> boxSize;
extern const Key<glm::dvec2> planeSize;
extern const Key<double> radius, height, tubeRadius;
extern const Key<int> segments;
} // namespace shape

namespace light {
extern const Key<glm::dvec3> color;
extern const Key<double> power, radius, spotAngle, spotBlend, sunStrength, sunAngle;
extern const Key<glm::dvec2> size;
} // namespace light

namespace camera {
extern const Key<Projection> projection;
extern const Key<double> focalLength, sensorSize, orthographicSize;
extern const Key<SensorFit> sensorFit;
} // namespace camera

namespace material {
extern const Key<glm::dvec3> baseColor, emission;
extern const Key<double> metallic, roughness, transmission, ior, emissionStrength, alpha, alphaCutoff, normalStrength;
extern const TextureSlot baseColorMap, metallicMap, roughnessMap, transmissionMap, emissionMap, alphaMap, normalMap;
inline constexpr std::array maps{&baseColorMap, &metallicMap, &roughnessMap, &transmissionMap,
                                 &emissionMap,  &alphaMap,    &normalMap};
} // namespace material

namespace world {
extern const Key<EnvironmentKind> environment;
extern const Key<ImageSource> image;
extern const Key<glm::dvec3> color, backdropColor, groundColor;
extern const Key<double> strength, rotation, groundHeight;
extern const Key<Backdrop> backdrop;
extern const Key<bool> ground;
} // namespace world

namespace render {
extern const Key<Id> camera;
extern const Key<Mode> mode;
extern const Key<int> width, height, samples, depth, seed;
extern const Key<double> timeLimit, clamp, exposure;
extern const Key<PixelFilter> filter;
extern const Key<BitDepth> bitDepth;
} // namespace render

} // namespace keys
} // namespace raystage
