#include "scenegraph/arrange/search.h"

#include "scenegraph/arrange/arrangement.h"

#include <QStringList>

#include <algorithm>

namespace raystage {

std::vector<Id> matchesOf(const Scene& scene, const std::string& words) {
    const QStringList wanted = QString::fromStdString(words).split(' ', Qt::SkipEmptyParts);
    std::vector<Id> matches;
    for (const Entity* node : scene.descendantsOf(Id::None)) {
        const QString name = QString::fromStdString(node->name());
        const QLatin1StringView kind(node->info().key);
        const auto isHeld = [&](const QString& word) {
            // A kind counts only as whole words, or one letter would find nearly everything.
            return name.contains(word, Qt::CaseInsensitive) ||
                   (kind.contains(word, Qt::CaseInsensitive) && QString(kind).split('_').contains(word.toLower()));
        };
        if (std::ranges::all_of(wanted, isHeld))
            matches.push_back(node->id);
    }
    return matches;
}

FoundNodes findNodes(const Scene& scene, const std::string& words, std::size_t mostListed) {
    const std::vector<Id> matches = matchesOf(scene, words);
    const std::size_t listed = std::min(matches.size(), mostListed);
    std::unordered_set<Id> kept;
    for (const Id id : std::span(matches).first(listed))
        insertWithAncestors(kept, scene, id);
    Edits edits;
    for (const Entity* node : scene.descendantsOf(Id::None))
        if (kept.contains(node->id))
            edits.emplace_back(Add{*node});
    return {applyEdits(Scene(), edits).scene, listed, matches.size()};
}

} // namespace raystage
