#include "gui/outliner/outliner_model.h"

#include "gui/document/arranging.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <utility>

// Lists the rows afresh, for a search or after a large change.
namespace raystage {
namespace {

/// Of a search.
constexpr std::size_t mostListed = 1000;

bool changesHierarchy(const Scene::Difference& difference) {
    const auto [before, after] = difference;
    return before && after ? before->parent != after->parent : (before ? before : after)->info().isNode();
}

} // namespace

void OutlinerModel::search(const QString& words) {
    words_ = words.simplified().toStdString();
    if (!words_.empty())
        return follow();
    searcher_.cancel();
    wordsListed_.clear();
    if (std::exchange(found_, std::nullopt))
        reload();
}

void OutlinerModel::selectMatches() {
    if (words_.empty())
        return;
    reselect(document_, [words = words_](const Scene& scene, const auto&) { return matchesOf(scene, words); });
}

void OutlinerModel::follow() {
    if (words_.empty())
        return update();
    searcher_.replaceWaiting(
        [scene = document_.scene(), words = words_](const auto&) { return findNodes(scene, words, mostListed); },
        [this, words = words_](FoundNodes found) {
            found_ = std::move(found);
            if (std::exchange(wordsListed_, words) == words)
                update();
            else
                reload();
        });
}

void OutlinerModel::reload() {
    if (found_ || !document_.isLarge())
        replaceRows(sceneToList(), listAll(sceneToList()));
    else
        listInBackground(std::nullopt);
}

void OutlinerModel::listInBackground(const std::optional<Scene>& listed) {
    stopListing();
    isListing_ = true;
    lister_.add(
        {},
        [listed, scene = document_.scene()](const auto&) {
            const bool rowsStay = listed && std::ranges::none_of(scene.differencesFrom(*listed), changesHierarchy);
            return rowsStay ? Items() : listAll(scene);
        },
        [this, scene = document_.scene()](Items items) {
            isListing_ = false;
            if (items.empty())
                scene_ = previous_ = scene;
            else
                replaceRows(scene, std::move(items));
            follow();
        });
}

void OutlinerModel::stopListing() {
    isListing_ = false;
    lister_.cancel();
}

void OutlinerModel::replaceRows(const Scene& scene, Items items) {
    stopListing();
    const QScopedValueRollback updating(isUpdating_, true);
    beginResetModel();
    scene_ = previous_ = scene;
    freeElsewhere(std::exchange(items_, std::move(items)));
    endResetModel();
    emit updated();
}

OutlinerModel::Items OutlinerModel::listAll(const Scene& scene) {
    Items items;
    list(items, scene, Id::None, Id::None);
    return items;
}

void OutlinerModel::list(Items& items, const Scene& scene, Id node, Id parent) {
    std::vector<std::pair<Id, Id>> pending{{node, parent}};
    while (!pending.empty()) {
        const auto [id, above] = pending.back();
        pending.pop_back();
        std::vector<Id> children = scene.childrenOf(id);
        // Those that have a row already are moved here afterwards.
        std::erase_if(children, [&](Id child) { return items.contains(child); });
        for (const Id child : children)
            pending.emplace_back(child, id);
        items[id] = {above, std::move(children)};
    }
}

} // namespace raystage
