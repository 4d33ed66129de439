#pragma once

#include "gui/document/document.h"

#include <QRect>

namespace raystage {

/// What lies under the cursor during a drag.
struct DropTarget {
    enum class Type {
        Elsewhere,
        Slot,          ///< of the shape `id`, in a viewport
        Node,          ///< a row of the outliner that holds shapes
        Selection,     ///< one of several selected rows
        SceneMaterial, ///< a row of the scene's materials
        SceneMaterials,
        MaterialLibrary,
        EnvironmentLibrary,
    };

    Type type = Type::Elsewhere;
    QWidget* widget = nullptr;
    QRect area; ///< of the widget
    Id id = Id::None;
    std::size_t slot = 0;

    bool operator==(const DropTarget&) const = default;
};

/// Drag events go to the nearest widget that takes drops, so this looks at what is inside it.
DropTarget dropTargetAt(const Document& document, QWidget& receiver, QPoint position);

} // namespace raystage
