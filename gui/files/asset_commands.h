#pragma once

#include "gui/document/document.h"

// Each asks where, and then does its job in the background.
namespace raystage {

void chooseAndRelink(QWidget* parent, Document& document);
void chooseAndPack(QWidget* parent, Document& document);
void chooseAndExport(QWidget* parent, Document& document);

/// Imports the chosen models again, with the options that they have.
void reimportChosen(QWidget* parent, Document& document);

} // namespace raystage
