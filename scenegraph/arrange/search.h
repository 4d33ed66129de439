#pragma once

#include "scenegraph/model/scene.h"

namespace raystage {

/// The nodes whose name or kind holds each of the words, in any case.
std::vector<Id> matchesOf(const Scene& scene, const std::string& words);

struct FoundNodes {
    Scene scene; ///< the first matches and the nodes above them, under their own IDs
    std::size_t listed = 0, count = 0;
};

FoundNodes findNodes(const Scene& scene, const std::string& words, std::size_t mostListed);

} // namespace raystage
