#pragma once

#include "gui/document/document.h"

namespace raystage {

/// Opens the report and the options of the newest of the chosen models, from where it can be imported again.
void showModelDialog(QWidget* window, Document& document);

} // namespace raystage
