#include "scenegraph/model/imported_parts.h"

#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace raystage {
namespace {

constexpr int none = ImportedPart::none;
using Keys = std::vector<std::string>; ///< one for each part; an empty one matches nothing

/// A hash of the names from the top down, whose length does not grow with the depth.
Keys pathsOf(const Parts& parts) {
    Keys paths;
    for (const ImportedPart& part : parts) {
        const std::string above = part.parent == none ? "" : paths[part.parent];
        paths.push_back(fmt::to_string(std::hash<std::string>()(above + "/" + part.name)));
    }
    return paths;
}

std::string contentOf(const ImportedPart& part) {
    auto fingerprints = part.fingerprints;
    fingerprints.erase(keys::name.key);
    return fmt::to_string(fingerprints);
}

Keys pathsAndContentsOf(const Parts& parts) {
    Keys keys = pathsOf(parts);
    for (std::size_t place = 0; place < parts.size(); ++place)
        keys[place] += contentOf(parts[place]);
    return keys;
}

auto eachPart(std::string (*keyOf)(const ImportedPart&)) {
    return [keyOf](const Parts& parts) {
        Keys keys(parts.size());
        std::ranges::transform(parts, keys.begin(), keyOf);
        return keys;
    };
}

std::string meshKeyOf(const ImportedPart& part) {
    return part.kind == Kind::Mesh ? fmt::to_string(fingerprintOf(part, keys::shape::mesh)) : "";
}

/// How far apart the corners of two boxes lie, as a share of their size.
float unlikeness(const ImportedPart::Box& a, const ImportedPart::Box& b) {
    return (distance(a[0], b[0]) + distance(a[1], b[1])) / (distance(a[0], a[1]) + distance(b[0], b[1]));
}

class Matcher {
public:
    enum class Ties { InOrder, Unmatched };

    Matcher(const Parts& old, const Parts& now)
        : old_(old), now_(now), oldOf_(now.size(), none), isTaken_(old.size()) {}

    void byKey(const std::function<Keys(const Parts&)>& keysOf, Ties ties) {
        std::unordered_map<std::string, std::array<std::vector<int>, 2>> candidates;
        const auto collect = [&](const Parts& parts, int side, auto isFree) {
            const Keys keys = keysOf(parts);
            for (int place = 0; place < std::ssize(parts); ++place)
                if (isFree(place) && !keys[place].empty())
                    candidates[fmt::format("{} {}", int(parts[place].kind), keys[place])][side].push_back(place);
        };
        collect(old_, 0, [&](int place) { return !isTaken_[place]; });
        collect(now_, 1, [&](int place) { return oldOf_[place] == none; });
        for (const auto& [key, sides] : candidates)
            if (ties == Ties::InOrder || (sides[0].size() == 1 && sides[1].size() == 1))
                for (std::size_t at = 0; at < std::min(sides[0].size(), sides[1].size()); ++at)
                    pair(sides[0][at], sides[1][at]);
    }

    /// For meshes that were renamed and reshaped at once: the ones that fill much the same space.
    void byPlace() {
        constexpr std::ptrdiff_t mostNeighbours = 2000;
        constexpr float tooUnlike = 0.25f;
        // Sorting along a slanted line spreads out parts that stand in rows.
        const auto along = [](const ImportedPart& part) {
            return dot(part.boxInModel[0], glm::vec3(0.48f, 0.6f, 0.64f));
        };
        std::vector<std::pair<float, int>> olds;
        for (int place = 0; place < std::ssize(old_); ++place)
            if (!isTaken_[place] && old_[place].kind == Kind::Mesh)
                olds.emplace_back(along(old_[place]), place);
        std::ranges::sort(olds);
        std::vector<std::tuple<float, int, int>> pairs;
        for (int now = 0; now < std::ssize(now_); ++now) {
            if (oldOf_[now] != none || now_[now].kind != Kind::Mesh)
                continue;
            const std::ptrdiff_t nearest =
                std::ranges::lower_bound(olds, std::pair(along(now_[now]), 0)) - olds.begin();
            const std::ptrdiff_t first = std::max<std::ptrdiff_t>(nearest - mostNeighbours / 2, 0);
            std::tuple best(tooUnlike, none, now);
            for (const auto& [key, old] : olds | std::views::drop(first) | std::views::take(mostNeighbours))
                if (const float apart = unlikeness(old_[old].boxInModel, now_[now].boxInModel);
                    apart < std::get<0>(best))
                    best = {apart, old, now};
            pairs.push_back(best);
        }
        std::ranges::sort(pairs);
        for (const auto& [apart, old, now] : pairs)
            pair(old, now);
    }

    /// The parents and the materials of matching parts match too. Going backwards carries this up the hierarchy.
    void byRelatives() {
        for (int place = int(now_.size()) - 1; place >= 0; --place) {
            if (oldOf_[place] == none)
                continue;
            const ImportedPart &old = old_[oldOf_[place]], &now = now_[place];
            pair(old.parent, now.parent);
            for (std::size_t slot = 0; slot < std::min(old.materials.size(), now.materials.size()); ++slot)
                pair(old.materials[slot], now.materials[slot]);
        }
    }

    const std::vector<int>& result() const { return oldOf_; }

private:
    void pair(int old, int now) {
        if (old == none || now == none || isTaken_[old] || oldOf_[now] != none || old_[old].kind != now_[now].kind)
            return;
        isTaken_[old] = true;
        oldOf_[now] = old;
    }

    const Parts &old_, &now_;
    std::vector<int> oldOf_;
    std::vector<bool> isTaken_;
};

} // namespace

std::vector<int> matchParts(const Parts& old, const Parts& now) {
    using enum Matcher::Ties;
    // From the surest sign to the weakest.
    Matcher matcher(old, now);
    matcher.byKey(pathsAndContentsOf, InOrder);
    matcher.byKey(pathsOf, InOrder);
    matcher.byKey(eachPart([](const ImportedPart& part) { return part.name; }), Unmatched);
    matcher.byKey(eachPart([](const ImportedPart& part) { return part.kind == Kind::Group ? "" : contentOf(part); }),
                  Unmatched);
    matcher.byKey(eachPart(meshKeyOf), Unmatched);
    matcher.byPlace();
    matcher.byRelatives();
    return matcher.result();
}

} // namespace raystage
