#pragma once

#include "gui/document/document.h"
#include "gui/output/results.h"

namespace raystage {

/// Asks for a file, a format and a bit depth, and writes what the result view shows, as one of the document's jobs.
/// If that fails, it offers another folder.
void saveImage(QWidget* parent, Document& document, Results& results);

/// Tells why a picture could not be written, and calls back if the user picks another folder.
void offerAnotherFolder(QWidget* parent, const QString& failure,
                        const std::function<void(const std::filesystem::path&)>& chosen);

} // namespace raystage
