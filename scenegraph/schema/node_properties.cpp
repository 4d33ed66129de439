#include "scenegraph/schema/entity.h"

namespace raystage::keys {

using glm::dvec2;
using glm::dvec3;
using enum Type;

const Key<std::string> name({.key = "name",
                             .type = Text,
                             .defaultValue = std::string(),
                             .invalidates = Stage::Nothing,
                             .help = "Shown in the editor, and used to address it from the command line."});

namespace node {
const Key<bool> visible({.key = "visible",
                         .type = Toggle,
                         .defaultValue = true,
                         .invalidates = Stage::Objects,
                         .help = "Hiding a node also hides everything under it."});
const Key<dvec3> position({.key = "position",
                           .type = Vector,
                           .defaultValue = dvec3(0),
                           .unit = "m",
                           .invalidates = Stage::Objects,
                           .help = "Relative to the parent. Z is up."});
const Key<dvec3> rotation({.key = "rotation",
                           .type = Vector,
                           .defaultValue = dvec3(0),
                           .unit = "°",
                           .invalidates = Stage::Objects,
                           .help = "Turns about the parent's X, then Y, then Z."});
const Key<dvec3> scale({.key = "scale",
                        .type = Vector,
                        .defaultValue = dvec3(1),
                        .invalidates = Stage::Objects,
                        .help = "Along its own axes. A negative value mirrors."});
const Key<dvec3> shear({.key = "shear",
                        .type = Vector,
                        .defaultValue = dvec3(0),
                        .invalidates = Stage::Objects,
                        .help = "X by Y, X by Z and Y by Z. Arises when a turned node leaves a stretched parent.",
                        .appliesTo = [](const Entity& entity) { return entity.get(shear) != dvec3(0); }});
} // namespace node

namespace shape {
const Key<raystage::Mesh> mesh({.key = "mesh",
                                .type = Type::Mesh,
                                .defaultValue = raystage::Mesh(),
                                .invalidates = Stage::Objects,
                                .help = "The triangles. Nodes with equal meshes share them."});
const Key<std::vector<Id>> materials({.key = "materials",
                                      .type = References,
                                      .defaultValue = std::vector<Id>(),
                                      .target = Kind::Material,
                                      .invalidates = Stage::Objects,
                                      .help = "One material for each slot of the mesh. An empty slot is plain grey."});
const Key<dvec3> boxSize({.key = "size",
                          .type = Vector,
                          .defaultValue = dvec3(1),
                          .minimum = 0,
                          .unit = "m",
                          .invalidates = Stage::Objects,
                          .help = "Edge lengths."});
const Key<dvec2> planeSize({.key = "size",
                            .type = Pair,
                            .defaultValue = dvec2(2),
                            .minimum = 0,
                            .unit = "m",
                            .invalidates = Stage::Objects,
                            .help = "Edge lengths along X and Y."});
const Key<double> radius({.key = "radius",
                          .type = Number,
                          .defaultValue = 0.5,
                          .minimum = 0,
                          .unit = "m",
                          .invalidates = Stage::Objects,
                          .help = "Distance from the axis; for a torus, to the middle of its tube."});
const Key<double> height({.key = "height",
                          .type = Number,
                          .defaultValue = 1.0,
                          .minimum = 0,
                          .unit = "m",
                          .invalidates = Stage::Objects,
                          .help = "Length along Z."});
const Key<double> tubeRadius({.key = "tube_radius",
                              .type = Number,
                              .defaultValue = 0.15,
                              .minimum = 0,
                              .unit = "m",
                              .invalidates = Stage::Objects,
                              .help = "Radius of the tube."});
const Key<int> segments({.key = "segments",
                         .type = Integer,
                         .defaultValue = 96,
                         .minimum = 3,
                         .maximum = 1024,
                         .invalidates = Stage::Objects,
                         .help = "Faces around the axis."});
} // namespace shape

namespace light {
const Key<dvec3> color({.key = "color",
                        .type = Color,
                        .defaultValue = dvec3(1),
                        .minimum = 0,
                        .invalidates = Stage::Lights,
                        .help = "Multiplies the power or strength."});
const Key<double> power({.key = "power",
                         .type = Number,
                         .defaultValue = 100.0,
                         .minimum = 0,
                         .unit = "W",
                         .invalidates = Stage::Lights,
                         .help = "Radiant power, as in Blender. A spot is a point light behind a mask."});
const Key<double> radius({.key = "radius",
                          .type = Number,
                          .defaultValue = 0.05,
                          .minimum = 0,
                          .unit = "m",
                          .invalidates = Stage::Lights,
                          .help = "A larger light gives softer shadows."});
const Key<double> spotAngle({.key = "angle",
                             .type = Number,
                             .defaultValue = 45.0,
                             .minimum = 0.1,
                             .maximum = 180,
                             .unit = "°",
                             .invalidates = Stage::Lights,
                             .help = "Full opening of the cone, which points down -Z."});
const Key<double> spotBlend({.key = "blend",
                             .type = Number,
                             .defaultValue = 0.15,
                             .minimum = 0,
                             .maximum = 1,
                             .invalidates = Stage::Lights,
                             .help = "The share of the cone over which it fades out."});
const Key<double> sunStrength({.key = "strength",
                               .type = Number,
                               .defaultValue = 3.0,
                               .minimum = 0,
                               .unit = "W/m²",
                               .invalidates = Stage::Lights,
                               .help = "Irradiance on a surface that faces the sun, which shines down -Z."});
const Key<double> sunAngle({.key = "angle",
                            .type = Number,
                            .defaultValue = 0.526,
                            .minimum = 0,
                            .maximum = 170,
                            .unit = "°",
                            .invalidates = Stage::Lights,
                            .help = "Apparent diameter. A larger sun gives softer shadows."});
const Key<dvec2> size({.key = "size",
                       .type = Pair,
                       .defaultValue = dvec2(1),
                       .minimum = 0.0001,
                       .unit = "m",
                       .invalidates = Stage::Lights,
                       .help = "Edge lengths of the rectangle, which shines down -Z."});
} // namespace light

namespace camera {
const Key<Projection> projection({.key = "projection",
                                  .type = Choice,
                                  .defaultValue = 0,
                                  .choices = {"perspective", "orthographic"},
                                  .invalidates = Stage::Sampling,
                                  .help = "The camera looks down its -Z, with its Y up."});
const Key<double> focalLength({.key = "focal_length",
                               .type = Number,
                               .defaultValue = 50.0,
                               .minimum = 0.01,
                               .maximum = 100000,
                               .unit = "mm",
                               .invalidates = Stage::Sampling,
                               .help = "A longer lens sees less.",
                               .appliesTo = when(projection, Projection::Perspective)});
const Key<double> sensorSize({.key = "sensor_size",
                              .type = Number,
                              .defaultValue = 36.0,
                              .minimum = 0.01,
                              .maximum = 1000,
                              .unit = "mm",
                              .invalidates = Stage::Sampling,
                              .help = "Length of the fitted side of the sensor.",
                              .appliesTo = when(projection, Projection::Perspective)});
const Key<double> orthographicSize({.key = "orthographic_size",
                                    .type = Number,
                                    .defaultValue = 6.0,
                                    .minimum = 1e-9,
                                    .unit = "m",
                                    .invalidates = Stage::Sampling,
                                    .help = "Length of the fitted side of the view.",
                                    .appliesTo = when(projection, Projection::Orthographic)});
const Key<SensorFit> sensorFit({.key = "sensor_fit",
                                .type = Choice,
                                .defaultValue = 0,
                                .choices = {"auto", "horizontal", "vertical"},
                                .invalidates = Stage::Sampling,
                                .help = "The side of the picture that the size applies to; auto takes the longer."});
} // namespace camera

} // namespace raystage::keys
