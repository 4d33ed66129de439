#include "gui/document/arranging.h"

#include "scenegraph/model/names.h"

#include <algorithm>

namespace raystage {
namespace {

Plan planFor(const Arranger& arranger, const std::vector<Id>& nodes, const std::shared_ptr<std::vector<Id>>& results) {
    return [arranger, nodes, results](const Scene& scene) {
        Arrangement arrangement = arranger(scene, nodes);
        *results = std::move(arrangement.results);
        std::ranges::sort(*results);
        return std::move(arrangement.edits);
    };
}

void selectResults(Document& document, const std::vector<Id>& results, const std::function<void(bool)>& done) {
    if (!results.empty())
        document.select(results);
    done(!results.empty());
}

} // namespace

void arrangeSelection(Document& document, const QString& stepName, const Arranger& arranger,
                      const std::function<void(bool)>& done) {
    document.inTurn([=, &document] {
        if (document.isLarge())
            return arrangeInBackground(document, stepName, arranger, done);
        const auto results = std::make_shared<std::vector<Id>>();
        if (document.apply(stepName, planFor(arranger, document.selection(), results)))
            selectResults(document, *results, done);
    });
}

void reselect(Document& document, const Chooser& choose) {
    arrangeSelection(document, Document::tr("Select"), [choose](const Scene& scene, const std::vector<Id>& nodes) {
        Arrangement choice{{}, choose(scene, nodes)};
        choice.results.push_back(Id::None); // with no results, the selection would stay
        return choice;
    });
}

void arrangeInBackground(Document& document, const QString& stepName, const Arranger& arranger,
                         const std::function<void(bool)>& done) {
    document.inTurn([=, &document] {
        const auto results = std::make_shared<std::vector<Id>>();
        document.applyInBackground(stepName, planFor(arranger, document.selection(), results),
                                   [=, &document](const Scene&) { selectResults(document, *results, done); });
    });
}

void addAndSelect(Document& document, const QString& stepName, const Entity& node) {
    arrangeSelection(document, stepName, [node](const Scene& scene, const std::vector<Id>&) {
        const Add add = addUnderFreeName(scene, node);
        return Arrangement{{add}, {add.entity.id}};
    });
}

Add addUnderFreeName(const Scene& scene, Entity node) {
    node.id = scene.nextId();
    node.set(keys::name, unusedName(scene, node.name()));
    return {std::move(node)};
}

} // namespace raystage
