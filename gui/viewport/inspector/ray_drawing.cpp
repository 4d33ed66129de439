#include "gui/viewport/overlays.h"

#include "gui/viewport/drawing.h"

#include <QPainter>

#include <cmath>

namespace raystage {
namespace {

using glm::dvec3;

/// A ray that leaves the scene is drawn at a length that suits the view.
dvec3 endOf(const TracedRay& ray, double gridScale) {
    return ray.origin +
           ray.direction *
               (std::isfinite(ray.length) ? ray.length : gridScale * (ray.kind == RayKind::Camera ? 8 : 1.5));
}

void paintRay(QPainter& painter, const ViewFrame& frame, const TracedRay& ray, dvec3 end, double width) {
    constexpr int pieces = 48;
    const Lens lens = lensOf(frame.request);
    QList<QLineF> open, covered;
    for (int piece = 0; piece < pieces; ++piece) {
        const auto at = [&](double share) { return mix(ray.origin, end, (piece + share) / pieces); };
        // A shadow ray is dashed.
        if (ray.kind != RayKind::Shadow || piece % 6 < 3)
            addStroke(isCovered(frame, at(0.5)) ? covered : open, lens, at(0), at(1));
    }
    const QColor color = ray.isBlocked ? axisColors[0] : colorOf(ray.kind);
    drawEdged(painter, color, width, [&] { painter.drawLines(open); });
    painter.setOpacity(0.45);
    drawEdged(painter, color, width * 0.7, [&] { painter.drawLines(covered); });
    painter.setOpacity(1);
}

} // namespace

QColor colorOf(RayKind kind) {
    constexpr std::array colors{QColor(255, 255, 255), QColor(90, 200, 255),  QColor(110, 230, 160),
                                QColor(235, 140, 255), QColor(170, 172, 178), QColor(255, 220, 90)};
    return colors[std::size_t(kind)];
}

void paintRays(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options) {
    // A Whitted tree doubles at each pane of glass, and more than these would be a thicket.
    constexpr int mostDrawn = 128, mostNumbered = 24;
    const RayDrawing& drawing = *options.rays;
    const double ratio = options.pixelRatio;
    QPainter painter(&overlay);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(qRound(11 * ratio));
    painter.setFont(font);
    for (int row = 0; row < std::ssize(drawing.rays); ++row) {
        const TracedRay& ray = drawing.rays[row];
        const bool isChosen = row == drawing.chosen;
        if (row >= mostDrawn && !isChosen)
            continue;
        const dvec3 end = endOf(ray, options.gridScale);
        paintRay(painter, frame, ray, end, (isChosen ? 4 : 1.6) * ratio);
        const std::optional<glm::dvec2> tip = lensOf(frame.request).project(end);
        if (!tip || distance(*tip, glm::dvec2(0)) > overlay.width() + overlay.height())
            continue;
        if (std::isfinite(ray.length))
            drawEdged(painter, colorOf(ray.kind), 2 * ratio, [&] { painter.drawEllipse(toPoint(*tip), ratio, ratio); });
        if (isChosen || (row < mostNumbered && ray.kind != RayKind::Shadow))
            drawCaption(painter, QRectF(toPoint(*tip + 4 * ratio), QSizeF(80, 40) * ratio),
                        Qt::AlignLeft | Qt::AlignTop, QString::number(row + 1));
    }
}

} // namespace raystage
