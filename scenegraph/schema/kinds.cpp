#include "scenegraph/schema/kinds.h"

#include "scenegraph/schema/properties.h"

#include <algorithm>

namespace raystage {
namespace {

using namespace keys;
using Properties = std::vector<const Property*>;

Properties nodeWith(const Properties& own) {
    Properties all{&name, &node::visible, &node::position, &node::rotation, &node::scale, &node::shear};
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

Properties materialProperties() {
    using namespace material;
    Properties all{&name,     &baseColor,        &metallic, &roughness,   &transmission,  &ior,
                   &emission, &emissionStrength, &alpha,    &alphaCutoff, &normalStrength};
    for (const TextureSlot* map : maps) {
        all.push_back(&map->image);
        if (map->isScalar)
            all.push_back(&map->channel);
        all.insert(all.end(), {&map->offset, &map->scale, &map->rotation, &map->wrapU, &map->wrapV});
    }
    return all;
}

std::array<KindInfo, kindCount> declareKinds() {
    const Properties tapered = nodeWith({&shape::radius, &shape::height, &shape::segments, &shape::materials});
    return {{
        {Kind::Render,
         Family::Settings,
         "render",
         {&render::camera, &render::mode, &render::width, &render::height, &render::samples, &render::depth,
          &render::timeLimit, &render::seed, &render::clamp, &render::filter, &render::exposure, &render::bitDepth}},
        {Kind::World,
         Family::Settings,
         "world",
         {&world::environment, &world::image, &world::color, &world::strength, &world::rotation, &world::backdrop,
          &world::backdropColor, &world::ground, &world::groundHeight, &world::groundColor}},
        {Kind::Material, Family::Material, "material", materialProperties()},
        {Kind::Group, Family::Group, "group", nodeWith({})},
        {Kind::Mesh, Family::Shape, "mesh", nodeWith({&shape::mesh, &shape::materials})},
        {Kind::Box, Family::Shape, "box", nodeWith({&shape::boxSize, &shape::materials})},
        {Kind::Sphere, Family::Shape, "sphere", nodeWith({&shape::radius, &shape::segments, &shape::materials})},
        {Kind::Plane, Family::Shape, "plane", nodeWith({&shape::planeSize, &shape::materials})},
        {Kind::Cylinder, Family::Shape, "cylinder", tapered},
        {Kind::Cone, Family::Shape, "cone", tapered},
        {Kind::Torus, Family::Shape, "torus",
         nodeWith({&shape::radius, &shape::tubeRadius, &shape::segments, &shape::materials})},
        {Kind::PointLight, Family::Light, "point_light", nodeWith({&light::color, &light::power, &light::radius})},
        {Kind::SpotLight, Family::Light, "spot_light",
         nodeWith({&light::color, &light::power, &light::radius, &light::spotAngle, &light::spotBlend})},
        {Kind::SunLight, Family::Light, "sun_light", nodeWith({&light::color, &light::sunStrength, &light::sunAngle})},
        {Kind::AreaLight, Family::Light, "area_light", nodeWith({&light::color, &light::power, &light::size})},
        {Kind::Camera, Family::Camera, "camera",
         nodeWith({&camera::projection, &camera::focalLength, &camera::sensorSize, &camera::orthographicSize,
                   &camera::sensorFit})},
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
