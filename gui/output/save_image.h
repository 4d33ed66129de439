#pragma once

#include "gui/document/document.h"
#include "gui/output/final_render.h"

namespace raystage {

/// Asks for a file, a format and a bit depth, and writes the picture as one of the document's jobs.
void saveImage(QWidget* parent, Document& document, const std::shared_ptr<const Rendering>& rendering,
               const std::function<void(const std::filesystem::path&)>& done);

} // namespace raystage
