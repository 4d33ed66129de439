#pragma once

#include "gui/document/models.h"

// What menus do to a document. None of it needs a widget.
namespace raystage {

struct Imported {
    std::vector<Id> groups; ///< one for each file
    bool isStaged;          ///< the scene was empty before
};

/// Adds each model as a group. A scene that was empty is staged in the same step, whatever cameras and lights
/// the models bring.
void addModels(Document& document, const std::vector<Model>& models, const std::function<void(const Imported&)>& done);

/// Reads models or scenes on a worker, and adds all of them in one step, or none.
void importFiles(Document& document, const std::vector<std::filesystem::path>& files, const ModelRecord& options,
                 const std::function<void(const Imported&)>& done);

/// Grounds, lights and frames the scene as it is now.
void stageScene(Document& document, const std::function<void()>& done);

void deleteSelection(Document& document);
void selectAll(Document& document);

/// The nodes and all that is under them, each once.
std::vector<const Entity*> withDescendants(const Scene& scene, const std::vector<Id>& nodes);

} // namespace raystage
