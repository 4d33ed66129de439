#pragma once

#include "gui/library/tile_model.h"

#include <QListView>

class QLineEdit;

namespace raystage {

class Thumbnails;

/// Shows a TileModel's rows with their thumbnails.
class TileView : public QListView {
    Q_OBJECT
public:
    enum class Layout { Grid, List };

    TileView(TileModel& model, Thumbnails& thumbnails, Layout layout);

    /// False also behind another tab, where Qt counts a dock as visible.
    bool isOnScreen() const { return isVisible() && !viewport()->visibleRegion().isEmpty(); }
    std::vector<Tile> tilesOnScreen() const;
    void setEmptyText(const QString& text);
    /// A field from which Down and Enter lead to the first row.
    QLineEdit* makeSearchField(const QString& name);

    QSize sizeHint() const override { return {280, 300}; }

signals:
    /// By a double click or Enter.
    void chosen(int row);
    void deleteWanted();
    /// Each time that it is painted.
    void seen();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void startDrag(Qt::DropActions actions) override;

private:
    TileModel& model_;
    Thumbnails& thumbnails_;
    QString emptyText_;
    QLineEdit* search_ = nullptr;
};

} // namespace raystage
