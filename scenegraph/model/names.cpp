#include "scenegraph/model/names.h"

#include <fmt/format.h>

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

std::string NameGiver::give(const std::string& wanted) {
    const std::size_t gap = wanted.find_last_not_of("0123456789");
    const bool isNumbered = gap != std::string::npos && gap + 1 < wanted.size() && wanted[gap] == ' ';
    const std::string stem = isNumbered ? wanted.substr(0, gap) : wanted;
    std::string name = wanted;
    while (!name.empty() && !taken_.insert(name).second)
        name = fmt::format("{} {}", stem, ++lastNumbers_.try_emplace(stem, 1).first->second);
    return name;
}

} // namespace raystage
