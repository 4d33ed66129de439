#pragma once

#include "scenegraph/schema/property.h"

#include <array>

// Handles to every property. The *_properties.cpp files declare their defaults, ranges and help.
namespace raystage {

enum class Mode { Path, Whitted, Solid };
enum class Strategy { Combined, Lights, Surfaces };
enum class ViewTransform { Automatic, PbrNeutral, Standard, Raw, Ocio };
enum class PixelFilter { Box, Tent, Gaussian };
enum class BitDepth { Eight, Sixteen };
enum class EnvironmentKind { None, Studio, Sky, Uniform, Image };
enum class Studio { SoftBoxes, Tent, Rim, Window, Overhead, Strips, WarmCool, Ring };
enum class Backdrop { Environment, Color, Image, Transparent };
enum class Projection { Perspective, Orthographic };
enum class SensorFit { Auto, Horizontal, Vertical };
enum class Shading { Original, Smooth, Flat };
enum class AreaShape { Rectangle, Disc };
enum class SurfaceModel { Principled, Lambert, OrenNayar, Phong };
enum class Highlight { HalfVector, Reflection };
enum class NormalFormat { OpenGl, DirectX };
enum class ColorSpace { Automatic, Srgb, Data };
enum class Coordinates { Uv, SecondUv, Box };
enum class Channel { Red, Green, Blue, Alpha };
enum class Wrap { Repeat, Clamp, Mirror };
enum class Turntable { Off, Objects, Camera, Environment };

/// The properties that lay an image or a pattern over one input of a material.
struct TextureSlot {
    Key<ImageSource> image;
    Key<Channel> channel;
    Key<ColorSpace> colorSpace;
    Key<glm::dvec3> colorA;
    Key<glm::dvec3> colorB;
    Key<Coordinates> coordinates;
    Key<glm::dvec2> offset;
    Key<glm::dvec2> scale;
    Key<double> rotation;
    Key<Wrap> wrapU;
    Key<Wrap> wrapV;
    const Property* input; ///< what it multiplies; null for normal and bump maps
    bool isScalar;         ///< only these have a channel
};

namespace keys {

extern const Key<std::string> name, origin;

namespace node {
extern const Key<bool> visible;
extern const Key<glm::dvec3> position, rotation, scale, shear;
} // namespace node

namespace group {
extern const Key<ModelLink> source;
} // namespace group

namespace shape {
extern const Key<Mesh> mesh;
extern const Key<std::string> recipe;
extern const Key<std::vector<Id>> materials;
extern const Key<glm::dvec3> boxSize;
extern const Key<glm::dvec2> planeSize;
extern const Key<double> radius, height, tubeRadius, smoothAngle;
extern const Key<int> segments;
extern const Key<bool> exact, flip;
extern const Key<Shading> shading;
} // namespace shape

namespace light {
extern const Key<glm::dvec3> color, ambient, diffuse, specular, attenuation;
extern const Key<double> temperature, power, radius, spotAngle, spotBlend, spotExponent, sunStrength, sunAngle;
extern const Key<bool> useTemperature, classic;
extern const Key<AreaShape> shape;
extern const Key<glm::dvec2> size;
} // namespace light

namespace camera {
extern const Key<Projection> projection;
extern const Key<double> focalLength, sensorSize, orthographicSize, focusDistance, fStop;
extern const Key<glm::dvec2> shift;
extern const Key<bool> depthOfField;
extern const Key<SensorFit> sensorFit;
} // namespace camera

namespace material {
extern const Key<SurfaceModel> model;
extern const Key<glm::dvec3> baseColor, specularTint, absorptionColor, coatTint, sheenTint, emission, ambient,
    specularColor;
extern const Key<double> metallic, roughness, ior, specular, anisotropy, anisotropyRotation, transmission,
    absorptionDistance, coat, coatRoughness, coatIor, sheen, sheenRoughness, emissionStrength, alpha, alphaCutoff,
    normalStrength, bumpHeight, shininess, reflectivity;
extern const Key<bool> vertexColors, thinWalled;
extern const Key<Highlight> highlight;
extern const Key<NormalFormat> normalFormat;
extern const TextureSlot baseColorMap, metallicMap, roughnessMap, iorMap, specularMap, specularTintMap, anisotropyMap,
    anisotropyRotationMap, ambientMap, specularColorMap, shininessMap, reflectivityMap, transmissionMap, coatMap,
    coatRoughnessMap, coatIorMap, coatTintMap, sheenMap, sheenRoughnessMap, sheenTintMap, emissionMap, alphaMap,
    normalMap, bumpMap;
inline constexpr std::array maps{&baseColorMap,    &metallicMap,      &roughnessMap,      &iorMap,
                                 &specularMap,     &specularTintMap,  &anisotropyMap,     &anisotropyRotationMap,
                                 &ambientMap,      &specularColorMap, &shininessMap,      &reflectivityMap,
                                 &transmissionMap, &coatMap,          &coatRoughnessMap,  &coatIorMap,
                                 &coatTintMap,     &sheenMap,         &sheenRoughnessMap, &sheenTintMap,
                                 &emissionMap,     &alphaMap,         &normalMap,         &bumpMap};
} // namespace material

namespace world {
extern const Key<EnvironmentKind> environment;
extern const Key<Studio> studio;
extern const Key<ImageSource> image, backdropImage;
extern const Key<glm::dvec3> color, ambient, backdropColor, groundColor;
extern const Key<double> sunElevation, turbidity, strength, rotation, groundHeight, groundReflection, groundRoughness;
extern const Key<Backdrop> backdrop;
extern const Key<bool> ground;
extern const Key<glm::dvec2> tilt;
} // namespace world

namespace render {
extern const Key<Id> camera;
extern const Key<Mode> mode;
extern const Key<int> width, height, samples, raysPerPixel, depth, seed;
extern const Key<double> noiseThreshold, timeLimit, clamp, exposure, whiteBalance, tint;
extern const Key<bool> denoise, passes, showAmbient, showDiffuse, showSpecular, showShadows, showReflection,
    showRefraction;
extern const Key<Strategy> strategy;
extern const Key<ViewTransform> viewTransform;
extern const Key<std::string> ocioView, imageFilters;
extern const Key<glm::dvec2> regionStart, regionEnd;
extern const Key<PixelFilter> filter;
extern const Key<BitDepth> bitDepth;
} // namespace render

namespace variant {
extern const Key<std::vector<Id>> objects, materials, show, hide;
extern const Key<Id> current; ///< among the render settings
} // namespace variant

/// These are among the render settings.
namespace queue {
extern const Key<std::string> folder, pattern, frames;
extern const Key<std::vector<Id>> skippedCameras, skippedVariants, turntableObjects;
extern const Key<Turntable> turntable;
extern const Key<int> turntableFrames;
extern const Key<bool> turntableClockwise;
} // namespace queue

} // namespace keys
} // namespace raystage
