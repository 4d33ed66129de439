#pragma once

#include "gui/document/document.h"

// Copy and paste, within a window and between windows. Workers do the packing and unpacking.
namespace raystage {

void copySelection(Document& document);
/// Deletes only what has reached the clipboard.
void cutSelection(Document& document);
void pasteNodes(Document& document);

} // namespace raystage
