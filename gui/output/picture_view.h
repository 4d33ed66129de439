#pragma once

#include "gui/common/job_queue.h"

#include <QImage>
#include <QWidget>

#include <optional>

namespace raystage {

/// Shows a picture to zoom and pan. Enlarged pixels are sharp squares.
class PictureView : public QWidget {
    Q_OBJECT
public:
    PictureView();

    const QImage& picture() const { return picture_; }
    /// One of the same size keeps the zoom and the place, so that the two can be compared.
    void setPicture(const QImage& picture);

    /// Screen pixels for each of the picture's.
    double zoom() const;
    /// Shows all of it, also when the widget changes its size, but never larger than pixel for pixel.
    void fit();
    void zoomTo(double zoom) { zoomAbout(QRectF(rect()).center(), zoom); }
    /// Where the picture lies in the widget.
    QRectF area() const;
    /// The picture's pixel that the mouse is over.
    std::optional<QPoint> hoveredPixel() const;

    QSize minimumSizeHint() const override { return {160, 120}; }

signals:
    /// The zoom, the place or the mouse has moved.
    void changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { refresh(); }
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// Goes to the next of the usual zooms, above or below.
    void stepZoom(QPointF anchor, int direction);
    void zoomAbout(QPointF anchor, double zoom);
    void centreOn(QPointF point);
    void refresh();

    QImage picture_, shrunk_;
    std::pair<qint64, QSize> shrinking_; ///< the picture and the size that were last asked for
    std::optional<double> zoom_;         ///< none fits
    QPointF centre_;                     ///< the picture's point in the middle of the widget
    std::optional<QPointF> mouse_;
    int wheelTurn_ = 0;
    JobQueue shrinker_;
};

} // namespace raystage
