#pragma once

#include "scenegraph/model/scene.h"

#include <unordered_set>

namespace raystage {

/// Adds up the memory that undo steps hold, counting each mesh and embedded image only the first time that it is met.
/// What it has met must outlast it.
class StepScales {
public:
    /// The assets of this scene then weigh nothing.
    void tare(const Scene& scene);
    std::size_t weigh(std::span<const Scene::Difference> step);

private:
    std::size_t weigh(const Value& value);
    std::size_t weigh(const Entity& entity);

    std::unordered_set<std::string_view> met_;
    std::unordered_set<const ModelRecord*> records_;
};

} // namespace raystage
