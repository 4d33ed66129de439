#pragma once

#include "gui/document/document.h"
#include "scenegraph/arrange/arrangement.h"

namespace raystage {

/// Works on a scene and the nodes that are selected when its turn comes. It must own all that it reads.
using Arranger = std::function<Arrangement(const Scene&, const std::vector<Id>& nodes)>;

/// Makes one step of it, and selects its results if it has any. In a large scene it does so on a worker.
/// `done` hears whether there were results.
void arrangeSelection(
    Document& document, const QString& stepName, const Arranger& arranger,
    const std::function<void(bool hasResults)>& done = [](bool) {});

/// The same, always on a worker.
void arrangeInBackground(
    Document& document, const QString& stepName, const Arranger& arranger,
    const std::function<void(bool hasResults)>& done = [](bool) {});

/// Gives the nodes to select in place of these. It must own all that it reads.
using Chooser = std::function<std::vector<Id>(const Scene&, const std::vector<Id>& selection)>;

/// In a large scene it chooses on a worker.
void reselect(Document& document, const Chooser& choose);

/// Gives it an ID and a name of its own.
Add addUnderFreeName(const Scene& scene, Entity node);
/// Adds a node in that way, and selects it.
void addAndSelect(Document& document, const QString& stepName, const Entity& node);

} // namespace raystage
