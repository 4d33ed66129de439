#pragma once

#include "scenegraph/model/scene.h"

#include <functional>
#include <unordered_map>
#include <unordered_set>

namespace raystage {

/// `wanted`, or else the first of "wanted 2", "wanted 3"... that is free.
std::string firstFreeName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken);

/// The first that no node or material has.
std::string unusedName(const Scene& scene, const std::string& wanted);

/// Names many new entities after one look at the scene.
class NameGiver {
public:
    explicit NameGiver(const Scene& scene);

    /// `wanted` if it is free or empty. Otherwise "Cup" and "Cup 2" both become the first free "Cup N".
    std::string give(const std::string& wanted);

private:
    std::string stemOf(const std::string& name) const;

    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> lastNumbers_;
};

} // namespace raystage
