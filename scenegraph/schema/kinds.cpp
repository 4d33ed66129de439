#include "scenegraph/schema/kinds.h"

#include "scenegraph/schema/view_properties.h"

#include <algorithm>

namespace raystage {
namespace {

using namespace keys;
using Properties = std::vector<const Property*>;

Properties nodeWith(const Properties& own) {
    Properties all{&name, &node::visible, &node::position, &node::rotation, &node::scale, &node::shear};
    all.insert(all.end(), own.begin(), own.end());
    all.push_back(&origin);
    return all;
}

/// Each map follows the input that it multiplies.
Properties materialProperties() {
    using namespace material;
    Properties all;
    for (const Property* property : Properties{&name,
                                               &model,
                                               &baseColor,
                                               &vertexColors,
                                               &metallic,
                                               &roughness,
                                               &ior,
                                               &specular,
                                               &specularTint,
                                               &ambient,
                                               &specularColor,
                                               &shininess,
                                               &highlight,
                                               &reflectivity,
                                               &normalMap.image,
                                               &normalStrength,
                                               &normalFormat,
                                               &bumpMap.image,
                                               &bumpHeight,
                                               &transmission,
                                               &thinWalled,
                                               &absorptionColor,
                                               &absorptionDistance,
                                               &anisotropy,
                                               &anisotropyRotation,
                                               &coat,
                                               &coatRoughness,
                                               &coatIor,
                                               &coatTint,
                                               &sheen,
                                               &sheenRoughness,
                                               &sheenTint,
                                               &emission,
                                               &emissionStrength,
                                               &alpha,
                                               &alphaCutoff,
                                               &origin}) {
        all.push_back(property);
        const auto* found = std::ranges::find_if(
            maps, [&](const TextureSlot* map) { return map->input == property || &map->image == property; });
        if (found == maps.end())
            continue;
        const TextureSlot& map = **found;
        if (map.input)
            all.push_back(&map.image);
        if (map.isScalar)
            all.push_back(&map.channel);
        all.insert(all.end(), {&map.colorSpace, &map.colorA, &map.colorB, &map.coordinates, &map.offset, &map.scale,
                               &map.rotation, &map.wrapU, &map.wrapV});
    }
    return all;
}

Properties lightWith(const Properties& physical, const Properties& classic) {
    Properties all = nodeWith({&light::color, &light::useTemperature, &light::temperature});
    all.insert(all.end(), physical.begin(), physical.end());
    all.insert(all.end(), {&light::classic, &light::ambient, &light::diffuse, &light::specular});
    all.insert(all.end(), classic.begin(), classic.end());
    return all;
}

Properties withQueue(Properties all) {
    all.insert(all.end(), {&variant::current, &queue::folder, &queue::pattern, &queue::skippedCameras,
                           &queue::skippedVariants, &queue::turntable, &queue::turntableObjects,
                           &queue::turntableFrames, &queue::turntableClockwise, &queue::frames});
    all.insert(all.end(), view::all.begin(), view::all.end());
    return all;
}

std::array<KindInfo, kindCount> declareKinds() {
    const Properties tapered = nodeWith({&shape::radius, &shape::height, &shape::segments, &shape::materials});
    return {{
        {Kind::Render, Family::Settings, "render",
         withQueue({&render::camera,       &render::mode,          &render::width,          &render::height,
                    &render::samples,      &render::raysPerPixel,  &render::depth,          &render::noiseThreshold,
                    &render::denoise,      &render::timeLimit,     &render::showAmbient,    &render::showDiffuse,
                    &render::showSpecular, &render::showShadows,   &render::showReflection, &render::showRefraction,
                    &render::exposure,     &render::viewTransform, &render::ocioView,       &render::whiteBalance,
                    &render::tint,         &render::bitDepth,      &render::passes,         &render::filter,
                    &render::seed,         &render::clamp,         &render::strategy,       &render::regionStart,
                    &render::regionEnd,    &render::imageFilters})},
        {Kind::World,
         Family::Settings,
         "world",
         {&world::environment, &world::studio, &world::sunElevation, &world::turbidity, &world::image, &world::color,
          &world::strength, &world::rotation, &world::tilt, &world::ambient, &world::backdrop, &world::backdropColor,
          &world::backdropImage, &world::ground, &world::groundHeight, &world::groundColor, &world::groundReflection,
          &world::groundRoughness}},
        {Kind::Material, Family::Material, "material", materialProperties()},
        {Kind::Group, Family::Group, "group", nodeWith({&group::source})},
        {Kind::Mesh, Family::Shape, "mesh",
         nodeWith(
             {&shape::mesh, &shape::shading, &shape::smoothAngle, &shape::flip, &shape::materials, &shape::recipe})},
        {Kind::Box, Family::Shape, "box", nodeWith({&shape::boxSize, &shape::materials})},
        {Kind::Sphere, Family::Shape, "sphere",
         nodeWith({&shape::radius, &shape::exact, &shape::segments, &shape::materials})},
        {Kind::Plane, Family::Shape, "plane", nodeWith({&shape::planeSize, &shape::materials})},
        {Kind::Cylinder, Family::Shape, "cylinder", tapered},
        {Kind::Cone, Family::Shape, "cone", tapered},
        {Kind::Torus, Family::Shape, "torus",
         nodeWith({&shape::radius, &shape::tubeRadius, &shape::segments, &shape::materials})},
        {Kind::PointLight, Family::Light, "point_light",
         lightWith({&light::power, &light::radius}, {&light::attenuation})},
        {Kind::SpotLight, Family::Light, "spot_light",
         lightWith({&light::power, &light::radius, &light::spotAngle, &light::spotBlend},
                   {&light::attenuation, &light::spotExponent})},
        {Kind::SunLight, Family::Light, "sun_light", lightWith({&light::sunStrength, &light::sunAngle}, {})},
        {Kind::AreaLight, Family::Light, "area_light",
         lightWith({&light::power, &light::shape, &light::size}, {&light::attenuation})},
        {Kind::Camera, Family::Camera, "camera",
         nodeWith({&camera::projection, &camera::focalLength, &camera::sensorSize, &camera::orthographicSize,
                   &camera::sensorFit, &camera::shift, &camera::depthOfField, &camera::focusDistance, &camera::fStop})},
        {Kind::Variant,
         Family::Variant,
         "variant",
         {&name, &variant::objects, &variant::materials, &variant::show, &variant::hide}},
    }};
}

} // namespace

const Property* KindInfo::find(std::string_view propertyKey) const {
    const auto found = std::ranges::find(properties, propertyKey, &Property::key);
    return found == properties.end() ? nullptr : *found;
}

bool KindInfo::has(const Property& property) const {
    return std::ranges::find(properties, &property) != properties.end();
}

std::span<const KindInfo> allKinds() {
    static const auto kinds = declareKinds();
    return kinds;
}

const KindInfo& infoOf(Kind kind) {
    return allKinds()[static_cast<std::size_t>(kind)];
}

} // namespace raystage
