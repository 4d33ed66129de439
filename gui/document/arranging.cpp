#include "gui/document/arranging.h"

namespace raystage {
namespace {

/// Up to here, even a command on everything is over within a frame.
constexpr Id endOfSmallScene{2000};

Plan planFor(const Arranger& arranger, const std::vector<Id>& nodes, const std::shared_ptr<std::vector<Id>>& results) {
    return [arranger, nodes, results](const Scene& scene) {
        Arrangement arrangement = arranger(scene, nodes);
        *results = std::move(arrangement.results);
        return std::move(arrangement.edits);
    };
}

} // namespace

void arrangeSelection(Document& document, const QString& stepName, const Arranger& arranger) {
    if (document.scene().nextId() > endOfSmallScene)
        return arrangeInBackground(document, stepName, arranger);
    const auto results = std::make_shared<std::vector<Id>>();
    if (document.apply(stepName, planFor(arranger, document.selection(), results)) && !results->empty())
        document.select(*results);
}

void arrangeInBackground(Document& document, const QString& stepName, const Arranger& arranger,
                         const std::function<void(bool)>& done) {
    const auto results = std::make_shared<std::vector<Id>>();
    document.applyInBackground(stepName, planFor(arranger, document.selection(), results),
                               [&document, results, done](const Scene&) {
                                   if (!results->empty())
                                       document.select(*results);
                                   done(!results->empty());
                               });
}

} // namespace raystage
