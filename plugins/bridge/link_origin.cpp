#include "plugins/bridge/link_origin.h"

#include <fmt/format.h>

#include <ranges>

namespace raystage::bridge {
namespace {

std::string firstLines(Id id, const std::string& source) {
    return fmt::format("{}\n{}\n", fmt::underlying(id), source);
}

} // namespace

std::string Origin::text() const {
    std::string lines = firstLines(id, source) + key + '\n';
    for (const auto& [name, fingerprint] : fingerprints)
        fmt::format_to(std::back_inserter(lines), "{}={} ", name, fingerprint);
    return lines;
}

Fingerprints fingerprintsIn(const Entity& linked) {
    const std::string_view origin = linked.get(keys::origin);
    Fingerprints fingerprints;
    for (const auto letters : std::views::split(origin.substr(origin.rfind('\n') + 1), ' '))
        if (const std::string_view word(letters.begin(), letters.end()); word.find('=') != std::string::npos)
            fingerprints.emplace(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
    return fingerprints;
}

void LinkedEntities::follow(const Scene& scene) {
    const std::vector<Scene::Difference> differences = scene.differencesFrom(followed_);
    for (const auto& [before, after] : differences)
        if (const std::optional<std::string> key = keyOf(before))
            if (const auto known = byKey_.find(*key); known != byKey_.end() && known->second == before->id)
                byKey_.erase(known);
    for (const auto& [before, after] : differences)
        if (const std::optional<std::string> key = keyOf(after))
            byKey_[*key] = after->id;
    followed_ = scene;
}

std::optional<std::string> LinkedEntities::keyOf(const Entity* entity) const {
    if (!entity)
        return std::nullopt;
    const std::string &origin = entity->get(keys::origin), start = firstLines(entity->id, source_);
    if (!origin.starts_with(start))
        return std::nullopt;
    return origin.substr(start.size(), origin.find('\n', start.size()) - start.size());
}

} // namespace raystage::bridge
