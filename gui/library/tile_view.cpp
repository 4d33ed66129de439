#include "gui/library/tile_view.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/library/thumbnails.h"
#include "gui/library/tile_delegate.h"

#include <QDrag>
#include <QHelpEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <ranges>

namespace raystage {
namespace {

constexpr int narrowestCell = 80;

/// Elsewhere in the window these act on the selected objects or on the view.
bool isListKey(const QKeyEvent& event) {
    return event.matches(QKeySequence::SelectAll) ||
           (event.modifiers() == Qt::NoModifier &&
            QList<int>{Qt::Key_F2, Qt::Key_Delete, Qt::Key_X, Qt::Key_Home, Qt::Key_End}.contains(event.key()));
}

} // namespace

TileView::TileView(TileModel& model, Thumbnails& thumbnails, Layout layout) : model_(model), thumbnails_(thumbnails) {
    setModel(&model);
    setItemDelegate(makeTileDelegate(*this, model, thumbnails));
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
