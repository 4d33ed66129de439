#include "scenegraph/schema/entity.h"

namespace raystage::keys {

using enum Type;
using Ids = std::vector<Id>;

namespace variant {
const Key<Ids> objects(
    {.key = "objects",
     .type = References,
     .defaultValue = Ids(),
     .takesAnyNode = true,
     .invalidates = Stage::Nothing,
     .help = "The shapes that it gives materials, each named once for each slot. A group means all that is in it."});
const Key<Ids> materials({.key = "materials",
                          .type = References,
                          .defaultValue = Ids(),
                          .target = Kind::Material,
                          .invalidates = Stage::Nothing,
                          .help = "One for each of the objects. If the list is shorter, its last serves the rest."});
const Key<Ids> show({.key = "show",
                     .type = References,
                     .defaultValue = Ids(),
                     .takesAnyNode = true,
                     .invalidates = Stage::Nothing,
                     .help = "The nodes that it makes visible."});
const Key<Ids> hide({.key = "hide",
                     .type = References,
                     .defaultValue = Ids(),
                     .takesAnyNode = true,
                     .invalidates = Stage::Nothing,
                     .help = "The nodes that it hides."});
const Key<Id> current({.key = "last_variant",
                       .type = Reference,
                       .defaultValue = Id::None,
                       .target = Kind::Variant,
                       .isInternal = true,
                       .invalidates = Stage::Nothing,
                       .help = "The variant that the editor last showed or captured. It changes no picture."});
} // namespace variant

namespace queue {
const Key<std::string> folder({.key = "queue_folder",
                               .type = Text,
                               .defaultValue = std::string("renders"),
                               .isInternal = true,
                               .invalidates = Stage::Nothing,
                               .help = "Where the queue writes, relative to the scene file."});
const Key<std::string>
    pattern({.key = "queue_pattern",
             .type = Text,
             .defaultValue = std::string("{scene}_{camera}_{variant}_{frame}.png"),
             .isInternal = true,
             .invalidates = Stage::Nothing,
             .help = "The names of the queue's files, from {scene}, {camera}, {variant} and {frame}."});
const Key<Ids>
    skippedCameras({.key = "queue_skipped_cameras",
                    .type = References,
                    .defaultValue = Ids(),
                    .target = Kind::Camera,
                    .isInternal = true,
                    .invalidates = Stage::Nothing,
                    .help = "The cameras that the queue leaves out. With none left, it uses the active one."});
const Key<Ids>
    skippedVariants({.key = "queue_skipped_variants",
                     .type = References,
                     .defaultValue = Ids(),
                     .target = Kind::Variant,
                     .isInternal = true,
                     .invalidates = Stage::Nothing,
                     .help = "The variants that it leaves out. With none left, it renders the scene as it is."});
const Key<Turntable> turntable({.key = "turntable",
                                .type = Choice,
                                .defaultValue = 0,
                                .choices = {"off", "objects", "camera", "environment"},
                                .isInternal = true,
                                .invalidates = Stage::Nothing,
                                .help = "What makes one full turn about the vertical over the frames."});
const Key<Ids> turntableObjects({.key = "turntable_objects",
                                 .type = References,
                                 .defaultValue = Ids(),
                                 .takesAnyNode = true,
                                 .isInternal = true,
                                 .invalidates = Stage::Nothing,
                                 .help = "The objects that turn, or that the camera circles. With none, all of them."});
const Key<int> turntableFrames({.key = "turntable_frames",
                                .type = Integer,
                                .defaultValue = 36,
                                .minimum = 1,
                                .maximum = 9999,
                                .isInternal = true,
                                .invalidates = Stage::Nothing,
                                .help = "In one turn. The last stops a step short of the first, so that they loop."});
const Key<bool> turntableClockwise({.key = "turntable_clockwise",
                                    .type = Toggle,
                                    .defaultValue = false,
                                    .isInternal = true,
                                    .invalidates = Stage::Nothing,
                                    .help = "As seen from above."});
const Key<std::string> frames({.key = "queue_frames",
                               .type = Text,
                               .defaultValue = std::string(),
                               .isInternal = true,
                               .invalidates = Stage::Nothing,
                               .help = "The turntable's frames to render, such as 1-12 or 3,5-10. Empty means all."});
} // namespace queue

} // namespace raystage::keys
