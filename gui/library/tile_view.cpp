#include "gui/library/tile_view.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/library/thumbnails.h"

#include <QDrag>
#include <QHelpEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolTip>

#include <glm/exponential.hpp>

#include <ranges>

namespace raystage {
namespace {

constexpr int margin = 3, rowHeight = 42, narrowestCell = 80;

/// Until the picture comes, a disc of the material's colour stands in.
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

/// Elsewhere in the window these act on the selected objects or on the view.
bool isListKey(const QKeyEvent& event) {
    return event.matches(QKeySequence::SelectAll) ||
           (event.modifiers() == Qt::NoModifier &&
            QList<int>{Qt::Key_F2, Qt::Key_Delete, Qt::Key_X, Qt::Key_Home, Qt::Key_End}.contains(event.key()));
}

} // namespace

TileView::TileView(TileModel& model, Thumbnails& thumbnails, Layout layout) : model_(model), thumbnails_(thumbnails) {
    setModel(&model);
    setItemDelegate(new TileDelegate(*this, model, thumbnails));
    setUniformItemSizes(true);
    setDragDropMode(DragOnly);
    setEditTriggers(EditKeyPressed);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFrameShape(NoFrame);
    viewport()->setAttribute(Qt::WA_Hover);
    if (layout == Layout::Grid) {
        setFlow(LeftToRight);
        setWrapping(true);
        setResizeMode(Adjust);
        // Its coming and going would change the cells' size, and that the need for it.
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
        QFont small = font();
        small.setPointSizeF(0.9 * small.pointSizeF());
        setFont(small);
    }
    verticalScrollBar()->setSingleStep(24);
    connect(&thumbnails, &Thumbnails::changed, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QListView::doubleClicked, this, [this](const QModelIndex& index) { emit chosen(index.row()); });
}

std::vector<Tile> TileView::tilesOnScreen() const {
    if (!isOnScreen())
        return {};
    const auto rectOf = [this](int row) { return visualRect(model_.index(row)); };
    const int count = model_.rowCount();
    std::vector<Tile> tiles;
    for (int row =
             *std::ranges::partition_point(std::views::iota(0, count), [&](int at) { return rectOf(at).bottom() < 0; });
         row < count && rectOf(row).intersects(viewport()->rect()); ++row)
        tiles.push_back(model_.tileAt(row));
    return tiles;
}

void TileView::setEmptyText(const QString& text) {
    emptyText_ = text;
    viewport()->update();
}

QLineEdit* TileView::makeSearchField(const QString& name) {
    search_ = new QLineEdit;
    search_->setObjectName(name);
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    return search_;
}

bool TileView::eventFilter(QObject* watched, QEvent* event) {
    if (watched != search_ || event->type() != QEvent::KeyPress ||
        !QList<int>{Qt::Key_Down, Qt::Key_Return, Qt::Key_Enter}.contains(static_cast<QKeyEvent*>(event)->key()))
        return QListView::eventFilter(watched, event);
    setCurrentIndex(model_.index(0));
    setFocus();
    return true;
}

bool TileView::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !isListKey(*static_cast<QKeyEvent*>(event)))
        return QListView::event(event);
    event->accept();
    return true;
}

bool TileView::viewportEvent(QEvent* event) {
    const auto* help = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event) : nullptr;
    const QModelIndex index = help ? indexAt(help->pos()) : QModelIndex();
    if (!index.isValid())
        return QListView::viewportEvent(event);
    const QString text =
        index.data(Qt::ToolTipRole).toString() + '\n' + thumbnails_.of(model_.tileAt(index.row()).key).problem;
    QToolTip::showText(help->globalPos(), plainToolTip(text.trimmed()), viewport(), visualRect(index));
    return true;
}

void TileView::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool isCommand = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    if (isEnter && currentIndex().isValid() && state() != EditingState)
        emit chosen(currentIndex().row());
    else if (!isCommand && (event->key() == Qt::Key_Delete || event->key() == Qt::Key_X))
        emit deleteWanted();
    else
        QListView::keyPressEvent(event);
}

void TileView::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (model_.rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(viewport()->rect().adjusted(16, 16, -16, -16), Qt::AlignCenter | Qt::TextWordWrap, emptyText_);
    }
    thumbnails_.serve(*this);
    emit seen();
}

void TileView::resizeEvent(QResizeEvent* event) {
    if (isWrapping()) {
        const int room = viewport()->width() - 2, cell = room / std::max(1, room / narrowestCell);
        setGridSize({cell, cell + 2 * fontMetrics().height()});
    }
    QListView::resizeEvent(event);
}

void TileView::startDrag(Qt::DropActions /*actions*/) {
    constexpr int side = 40;
    const Tile tile = model_.tileAt(currentIndex().row());
    QPixmap picture(QSize(side, side) * devicePixelRatio());
    picture.setDevicePixelRatio(devicePixelRatio());
    picture.fill(canvasColor);
    QPainter painter(&picture);
    paintThumbnail(painter, {0, 0, side, side}, tile, thumbnails_.of(tile.key));
    painter.end();

    auto* drag = new QDrag(this);
    drag->setMimeData(model_.mimeData({currentIndex()}));
    drag->setPixmap(picture);
    drag->setHotSpot({-14, -20}); // clear of what is pointed at
    drag->exec(Qt::CopyAction);
}

} // namespace raystage
