#pragma once

#include "gui/document/document.h"
#include "scenegraph/schema/model_record.h"

// Reading models, at first and again.
namespace raystage {

struct Model {
    std::string name;
    LoadedScene content;
    std::optional<ModelRecord> origin; ///< none for a scene file
    FileStamp stamp;                   ///< from before it was read
};

/// Reads the model or scene that `request` names, with its options.
Model readModel(const ModelRecord& request, const std::stop_token& stop);

/// The same options for a file, without what was imported.
ModelRecord requestFor(const std::filesystem::path& file, const ModelRecord& options = {});

/// Finds the imported groups at or above the selected nodes, on a worker if those are many. With nothing selected, all.
void withChosenModels(Document& document, const std::function<void(const std::vector<Id>& groups)>& use);

/// Updates an imported group from a file, in one undo step.
void reimport(Document& document, Id group, const ModelRecord& request);

/// The same from the group's own file, unasked: a failure is only a warning.
void reimportChanged(Document& document, Id group);

} // namespace raystage
