#pragma once

#include "gui/viewport/lens.h"

#include <QColor>
#include <QLineF>
#include <QList>
#include <QRectF>

class QPainter;

// What the overlays and the gizmos have in common.
namespace raystage {

inline constexpr std::array axisColors{QColor(235, 80, 90), QColor(130, 200, 60), QColor(70, 140, 245)};

inline QPointF toPoint(glm::dvec2 pixel) {
    return {pixel.x, pixel.y};
}

inline glm::dvec2 toPixel(QPointF point) {
    return {point.x(), point.y()};
}

inline QChar axisLetter(int axis) {
    return QChar('X' + axis);
}

/// Adds the part of a line in the world that is in the picture, if any is.
void addStroke(QList<QLineF>& strokes, const Lens& lens, glm::dvec3 from, glm::dvec3 to);

/// To the nearest of them; infinite if there are none.
double distanceTo(const QList<QLineF>& strokes, QPointF point);

/// Calls `draw` twice: first with a dark, wider pen, which keeps the lines visible against any picture.
void drawEdged(QPainter& painter, const QColor& color, double width, const std::function<void()>& draw);

/// Light text on a dark plate, aligned within the area.
void drawCaption(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text);

} // namespace raystage
