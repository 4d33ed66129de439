#pragma once

#include "scenegraph/model/scene.h"

namespace raystage {

/// What a form needs to know of the entities that it edits, in a size that does not grow with their number.
struct TargetSurvey {
    std::vector<const Property*> properties; ///< that they all have, and that have a field
    /// A few that disagree, and have values given or in effect, wherever any do.
    std::vector<Id> sample;
    std::uint64_t triangles = 0;
};

/// The entities must exist.
TargetSurvey surveyTargets(const Scene& scene, const std::vector<Id>& targets);

/// A form's bindings share them.
struct Targets {
    const std::vector<Id> all;
    TargetSurvey survey; ///< only for the GUI thread
};

/// Whether it was given a value that can be reset.
bool differsFromDefault(const Entity& entity, const Property& property);

} // namespace raystage
