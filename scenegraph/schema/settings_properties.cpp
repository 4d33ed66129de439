#include "scenegraph/schema/entity.h"

namespace raystage::keys {

using glm::dvec3;
using enum Type;

namespace world {
const Key<EnvironmentKind> environment({.key = "environment",
                                        .type = Choice,
                                        .defaultValue = 0,
                                        .choices = {"none", "studio", "uniform", "image"},
                                        .invalidates = Stage::Environment,
                                        .help = "The light from far away: soft boxes, one colour, or an HDR image."});
const Key<ImageSource> image({.key = "image",
                              .type = Image,
                              .defaultValue = ImageSource(),
                              .invalidates = Stage::Environment,
                              .help = "An equirectangular picture, with its centre towards +X as in Blender.",
                              .appliesTo = when(environment, EnvironmentKind::Image)});
const Key<dvec3> color({.key = "color",
                        .type = Color,
                        .defaultValue = dvec3(1),
                        .minimum = 0,
                        .invalidates = Stage::Environment,
                        .help = "Radiance of the uniform environment.",
                        .appliesTo = when(environment, EnvironmentKind::Uniform)});
const Key<double> strength({.key = "strength",
                            .type = Number,
                            .defaultValue = 1.0,
                            .minimum = 0,
                            .invalidates = Stage::Lights,
                            .help = "Multiplies the environment."});
const Key<double> rotation({.key = "rotation",
                            .type = Number,
                            .defaultValue = 0.0,
                            .unit = "°",
                            .invalidates = Stage::Lights,
                            .help = "Turns the environment anticlockwise about Z."});
const Key<Backdrop> backdrop({.key = "backdrop",
                              .type = Choice,
                              .defaultValue = 0,
                              .choices = {"environment", "color", "transparent"},
                              .invalidates = Stage::Sampling,
                              .help = "What the camera sees behind the objects. It does not change their lighting."});
const Key<dvec3> backdropColor({.key = "backdrop_color",
                                .type = Color,
                                .defaultValue = dvec3(1),
                                .minimum = 0,
                                .invalidates = Stage::Sampling,
                                .help = "The plain backdrop.",
                                .appliesTo = when(backdrop, Backdrop::Color)});
const Key<bool> ground({.key = "ground",
                        .type = Toggle,
                        .defaultValue = false,
                        .invalidates = Stage::Sampling,
                        .help = "An endless floor that shows only the shadows that fall on it."});
const Key<double> groundHeight({.key = "ground_height",
                                .type = Number,
                                .defaultValue = 0.0,
                                .unit = "m",
                                .invalidates = Stage::Sampling,
                                .help = "Z of the ground.",
                                .appliesTo = when(ground, true)});
const Key<dvec3> groundColor({.key = "ground_color",
                              .type = Color,
                              .defaultValue = dvec3(0.7),
                              .minimum = 0,
                              .maximum = 1,
                              .invalidates = Stage::Sampling,
                              .help = "The ground as objects reflect it and are lit by it.",
                              .appliesTo = when(ground, true)});
} // namespace world

namespace render {
const Key<Id> camera({.key = "camera",
                      .type = Reference,
                      .defaultValue = Id::None,
                      .target = Kind::Camera,
                      .invalidates = Stage::Sampling,
                      .help = "The camera to render through; with none, the first."});
const Key<Mode> mode({.key = "mode",
                      .type = Choice,
                      .defaultValue = 0,
                      .choices = {"path", "solid"},
                      .invalidates = Stage::Sampling,
                      .help = "Path tracing, or quick shading with no lights, shadows or noise."});
const Key<int> width({.key = "width",
                      .type = Integer,
                      .defaultValue = 1920,
                      .minimum = 1,
                      .maximum = 32768,
                      .unit = "px",
                      .invalidates = Stage::Sampling,
                      .help = "Of the picture."});
const Key<int> height({.key = "height",
                       .type = Integer,
                       .defaultValue = 1080,
                       .minimum = 1,
                       .maximum = 32768,
                       .unit = "px",
                       .invalidates = Stage::Sampling,
                       .help = "Of the picture."});
const Key<int> samples({.key = "samples",
                        .type = Integer,
                        .defaultValue = 64,
                        .minimum = 1,
                        .maximum = 1048576,
                        .invalidates = Stage::Sampling,
                        .help = "Paths per pixel. Four times as many halve the noise. Solid mode takes at most 16."});
const Key<int> depth({.key = "depth",
                      .type = Integer,
                      .defaultValue = 12,
                      .minimum = 1,
                      .maximum = 1024,
                      .invalidates = Stage::Sampling,
                      .help = "Surfaces that get lit along a path: 1 is direct light only.",
                      .appliesTo = when(mode, Mode::Path)});
const Key<int> seed({.key = "seed",
                     .type = Integer,
                     .defaultValue = 0,
                     .minimum = 0,
                     .maximum = 2147483647,
                     .invalidates = Stage::Sampling,
                     .help = "Another seed gives other noise.",
                     .appliesTo = when(mode, Mode::Path)});
const Key<double> timeLimit({.key = "time_limit",
                             .type = Number,
                             .defaultValue = 0.0,
                             .minimum = 0,
                             .maximum = 1e7,
                             .unit = "s",
                             .invalidates = Stage::Nothing,
                             .help = "Above 0, stops sampling after about this long."});
const Key<double>
    clamp({.key = "clamp",
           .type = Number,
           .defaultValue = 0.0,
           .minimum = 0,
           .invalidates = Stage::Sampling,
           .help = "Above 0, the most that bounced light adds to a sample. Trades brightness for fewer specks.",
           .appliesTo = when(mode, Mode::Path)});
const Key<PixelFilter>
    filter({.key = "filter",
            .type = Choice,
            .defaultValue = 2,
            .choices = {"box", "tent", "gaussian"},
            .invalidates = Stage::Sampling,
            .help = "How samples spread around a pixel. Box is the sharpest, Gaussian the smoothest."});
const Key<double> exposure({.key = "exposure",
                            .type = Number,
                            .defaultValue = 0.0,
                            .minimum = -32,
                            .maximum = 32,
                            .unit = "EV",
                            .invalidates = Stage::Display,
                            .help = "Each stop doubles the brightness. EXR and HDR files ignore it."});
const Key<BitDepth> bitDepth({.key = "bit_depth",
                              .type = Choice,
                              .defaultValue = 0,
                              .choices = {"8", "16"},
                              .invalidates = Stage::Nothing,
                              .help = "Bits per channel in PNG and TIFF files."});
} // namespace render

} // namespace raystage::keys
