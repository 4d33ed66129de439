#pragma once

#include "gui/document/document.h"
#include "scenegraph/arrange/arrangement.h"

namespace raystage {

/// Works on a scene and the nodes that were selected. It must own all that it reads.
using Arranger = std::function<Arrangement(const Scene&, const std::vector<Id>& nodes)>;

/// Makes one step of it, and selects its results if it has any. In a large scene it does so on a worker.
void arrangeSelection(Document& document, const QString& stepName, const Arranger& arranger);

/// The same, always on a worker. `done` hears whether there were results.
void arrangeInBackground(
    Document& document, const QString& stepName, const Arranger& arranger,
    const std::function<void(bool hasResults)>& done = [](bool) {});

} // namespace raystage
