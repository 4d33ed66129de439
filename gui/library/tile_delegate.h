#pragma once

#include "gui/library/thumbnails.h"

class QAbstractItemDelegate;
class QListView;
class QPainter;

namespace raystage {

/// Until the picture comes, a disc of the material's colour stands in.
void paintThumbnail(QPainter& painter, const QRect& area, const Tile& tile, const Thumbnail& thumbnail);

/// Paints each name under its thumbnail if the view wraps, and else beside it. The view owns the delegate.
QAbstractItemDelegate* makeTileDelegate(QListView& view, const TileModel& model, const Thumbnails& thumbnails);

} // namespace raystage
