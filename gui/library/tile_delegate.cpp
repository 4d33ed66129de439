#include "gui/library/tile_delegate.h"

#include "gui/common/theme.h"

#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

#include <glm/exponential.hpp>

namespace raystage {
namespace {

constexpr int margin = 3, rowHeight = 42;

class TileDelegate : public QStyledItemDelegate {
public:
    TileDelegate(QListView& view, const TileModel& model, const Thumbnails& thumbnails)
        : QStyledItemDelegate(&view), view_(view), model_(model), thumbnails_(thumbnails) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return view_.isWrapping() ? view_.gridSize() : QSize(rowHeight, rowHeight);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        if (isSelected || option.state.testFlag(QStyle::State_MouseOver))
            painter->fillRect(option.rect, isSelected ? option.palette.highlight() : option.palette.alternateBase());
        const QRect inside = option.rect.adjusted(margin, margin, -margin, -margin);
        const int side = std::min(inside.width(), inside.height());
        const Tile tile = model_.tileAt(index.row());
        paintThumbnail(*painter, {inside.topLeft(), QSize(side, side)}, tile, thumbnails_.of(tile.key));

        painter->setPen(option.palette.text().color());
        const QString name = index.data().toString().simplified();
        if (view_.isWrapping()) {
            paintCaption(*painter, inside.adjusted(-2, side + 1, 2, margin), name);
        } else {
            const QRect text = inside.adjusted(side + 8, 0, 0, 0);
            painter->drawText(text.adjusted(0, 0, 0, -side / 2), Qt::AlignBottom,
                              option.fontMetrics.elidedText(name, Qt::ElideMiddle, text.width()));
            painter->setOpacity(0.6);
            painter->drawText(text.adjusted(0, side / 2, 0, 0), Qt::AlignTop,
                              index.data(TileModel::noteRole).toString());
        }
        painter->restore();
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override {
        editor->setGeometry(option.rect.adjusted(rowHeight, 8, -margin, -8));
    }

private:
    /// On two lines at most.
    static void paintCaption(QPainter& painter, const QRect& area, const QString& name) {
        const QFontMetrics metrics = painter.fontMetrics();
        QStringList first = name.split(' '), second;
        while (first.size() > 1 && metrics.horizontalAdvance(first.join(' ')) > area.width())
            second.prepend(first.takeLast());
        const auto line = [&](const QStringList& words) {
            return metrics.elidedText(words.join(' '), Qt::ElideRight, area.width());
        };
        painter.drawText(area, Qt::AlignHCenter | Qt::AlignTop, line(first) + '\n' + line(second));
    }

    const QListView& view_;
    const TileModel& model_;
    const Thumbnails& thumbnails_;
};

} // namespace

void paintThumbnail(QPainter& painter, const QRect& area, const Tile& tile, const Thumbnail& thumbnail) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(canvasColor);
    if (!thumbnail.image.isNull()) {
        const double ratio = painter.device()->devicePixelRatio();
        QImage image = thumbnail.image.scaled(area.size() * ratio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        image.setDevicePixelRatio(ratio);
        painter.setBrush(image);
        painter.setBrushOrigin(area.topLeft());
    }
    painter.drawRoundedRect(area, 4, 4);
    if (thumbnail.image.isNull()) {
        const glm::dvec3 color = sqrt(tile.subject.get(keys::material::baseColor));
        painter.setBrush(QColor::fromRgbF(color.r, color.g, color.b, 0.35f));
        painter.drawEllipse(QRectF(area).center(), 0.36 * area.width(), 0.36 * area.width());
    }
    if (!thumbnail.problem.isEmpty())
        iconNamed("warning").paint(&painter, QRect(area.topLeft() + QPoint(2, 2), QSize(16, 16)));
}

QAbstractItemDelegate* makeTileDelegate(QListView& view, const TileModel& model, const Thumbnails& thumbnails) {
    return new TileDelegate(view, model, thumbnails);
}

} // namespace raystage
