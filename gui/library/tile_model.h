#pragma once

#include "scenegraph/presets/preset.h"

#include <QAbstractListModel>
#include <QMimeData>

namespace raystage {

class Document;

/// What a row's thumbnail shows.
struct Tile {
    QString key;                ///< stays the same while the subject is edited
    Entity subject;             ///< a material or world settings
    std::optional<Scene> scene; ///< the one that the subject is part of
};

/// A preset that is being dragged. It means nothing to another process.
class PresetDrag : public QMimeData {
public:
    explicit PresetDrag(Preset dragged, const Document* from = nullptr) : preset(std::move(dragged)), home(from) {
        setData("application/x-raystage-preset", QByteArray::fromStdString(preset.name));
    }

    Preset preset;
    const Document* home; ///< whose scene has the material; null for one of the library's
};

/// Rows with thumbnails, which can be dragged.
class TileModel : public QAbstractListModel {
public:
    /// Shown dimly beside the name.
    static constexpr int noteRole = Qt::UserRole;

    using QAbstractListModel::QAbstractListModel;

    virtual Tile tileAt(int row) const = 0;
    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractListModel::flags(index).setFlag(Qt::ItemIsDragEnabled, index.isValid());
    }
};

} // namespace raystage
