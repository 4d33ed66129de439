#pragma once

#include "gui/document/document.h"
#include "scenegraph/presets/material_uses.h"
#include "scenegraph/presets/preset.h"

// What the library and the list of materials do to a document. Each is one undoable step, worked out on a worker.
namespace raystage {

/// What gets a material. With nothing in it, the material only joins the scene.
struct Recipients {
    std::vector<Id> nodes;           ///< and all that is under them
    std::optional<std::size_t> slot; ///< only this one, of the first node alone
    MaterialSet replaced;            ///< in place of nodes: whatever uses these
};

/// One of the scene's own materials, which `applyMaterial` then takes as it is.
Preset presetOf(const Entity& material);

void applyMaterial(Document& document, const Preset& preset, const Recipients& recipients);
/// Says what to do instead if nothing is selected.
void applyToSelection(Document& document, const Preset& preset);
void applyEnvironment(Document& document, const Preset& preset);

/// Each selected object gets its own copy of those of the materials that it shares.
void makeUniqueInSelection(Document& document, const MaterialSet& materials);
void selectUsers(Document& document, const MaterialSet& materials);
void removeUnused(Document& document);

} // namespace raystage
