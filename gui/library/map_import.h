#pragma once

#include "gui/document/document.h"
#include "scenegraph/presets/preset.h"

namespace raystage {

/// Builds a material from a folder of texture maps on a worker, hands it to `use`, and lists the files that it left.
void importMaps(QWidget& window, Document& document, const std::filesystem::path& folder,
                const std::function<void(const Preset&)>& use);

} // namespace raystage
