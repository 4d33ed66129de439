#include "scenegraph/model/names.h"

#include <fmt/format.h>

#include <charconv>

namespace raystage {

std::string firstFreeName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken) {
    std::string name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = fmt::format("{} {}", wanted, number);
    return name;
}

std::string unusedName(const Scene& scene, const std::string& wanted) {
    std::unordered_set<std::string_view> taken;
    for (const Entity* entity : scene.all())
        if (entity->kind != Kind::Variant && entity->name().starts_with(wanted))
            taken.insert(entity->name());
    return firstFreeName(wanted, [&](const std::string& name) { return taken.contains(name); });
}

NameGiver::NameGiver(const Scene& scene) {
    for (const Entity* entity : scene.all())
        taken_.insert(entity->name());
}

/// A large number with none before it, as in "RAL 9010", is part of the name and does not count copies.
std::string NameGiver::stemOf(const std::string& name) const {
    const std::size_t gap = name.rfind(' ');
    if (gap == std::string::npos)
        return name;
    std::string stem = name.substr(0, gap);
    unsigned number = 0;
    const char* end = name.data() + name.size();
    const auto [stop, failure] = std::from_chars(name.data() + gap + 1, end, number);
    const bool isNumber = failure == std::errc() && stop == end;
    return isNumber && (number < 100 || taken_.contains(fmt::format("{} {}", stem, number - 1))) ? stem : name;
}

std::string NameGiver::give(const std::string& wanted) {
    const std::string stem = stemOf(wanted);
    std::string name = wanted;
    while (!name.empty() && !taken_.insert(name).second)
        name = fmt::format("{} {}", stem, ++lastNumbers_.try_emplace(stem, 1).first->second);
    return name;
}

} // namespace raystage
