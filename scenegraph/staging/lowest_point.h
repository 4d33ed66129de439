#pragma once

#include "scenegraph/model/objects.h"

namespace raystage {

/// Follows the height of a scene's lowest visible vertex through its edits. The nodes that were last changed are
/// measured apart from the rest, so only the first step of a drag costs the size of the scene.
class LowestPoint {
public:
    /// 0 if the scene shows nothing.
    double in(const Scene& scene);

private:
    void measureRest(const Scene& scene);

    std::optional<Scene> measured_;
    std::vector<Id> apart_; ///< in ID order
    Bounds ofRest_, ofAll_;
};

} // namespace raystage
