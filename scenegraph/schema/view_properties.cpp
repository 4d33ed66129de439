#include "scenegraph/schema/view_properties.h"

namespace raystage::keys::view {

using enum Type;

const Key<Mode> mode({.key = "editor_mode",
                      .type = Choice,
                      .defaultValue = 0,
                      .choices = {"path", "whitted", "solid"},
                      .isInternal = true,
                      .invalidates = Stage::Nothing,
                      .help = "The mode of the editor's viewport. Without it, that is `mode`."});
const Key<int> sampleCap({.key = "editor_sample_cap",
                          .type = Integer,
                          .defaultValue = 0,
                          .minimum = 0,
                          .maximum = 1048576,
                          .isInternal = true,
                          .invalidates = Stage::Nothing,
                          .help = "Where the viewport stops refining; 0 for where a render would."});
const Key<bool> inCamera({.key = "editor_in_camera",
                          .type = Toggle,
                          .defaultValue = true,
                          .isInternal = true,
                          .invalidates = Stage::Nothing,
                          .help = "Whether the viewport looks through the camera."});
const Key<glm::dvec3> pivot({.key = "editor_pivot",
                             .type = Vector,
                             .defaultValue = glm::dvec3(0),
                             .unit = "m",
                             .isInternal = true,
                             .invalidates = Stage::Nothing,
                             .help = "What its free view turns about. Without it, that view is fitted to the scene."});
const Key<glm::dvec2> angles({.key = "editor_angles",
                              .type = Pair,
                              .defaultValue = glm::dvec2(0),
                              .isInternal = true,
                              .invalidates = Stage::Nothing,
                              .help = "The free view's azimuth and elevation, in degrees."});
const Key<double> distance({.key = "editor_distance",
                            .type = Number,
                            .defaultValue = 6.0,
                            .minimum = 1e-9,
                            .unit = "m",
                            .isInternal = true,
                            .invalidates = Stage::Nothing,
                            .help = "From the free view's eye to its pivot."});
const Key<double> slope({.key = "editor_slope",
                         .type = Number,
                         .defaultValue = 0.3,
                         .minimum = 1e-6,
                         .maximum = 1e6,
                         .isInternal = true,
                         .invalidates = Stage::Nothing,
                         .help = "Half of the free view's height, at a distance of 1."});
const Key<ViewLook> look({.key = "editor_projection",
                          .type = Choice,
                          .defaultValue = 0,
                          .choices = {"perspective", "orthographic", "along_axis"},
                          .isInternal = true,
                          .invalidates = Stage::Nothing,
                          .help = "Of the free view. Along an axis, it is orthographic until it is turned."});

} // namespace raystage::keys::view
