#include "gui/viewport/markings.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/viewport/drawing.h"
#include "gui/viewport/viewport.h"

#include <QPainter>

namespace raystage {
namespace {

constexpr QColor quietColor(150, 152, 158);

QString sideName(const Orbit& orbit) {
    const glm::dvec3 back(orbit.atPivot()[2]);
    const std::array sides{std::pair(Viewport::tr("Left"), Viewport::tr("Right")),
                           std::pair(Viewport::tr("Front"), Viewport::tr("Back")),
                           std::pair(Viewport::tr("Bottom"), Viewport::tr("Top"))};
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(back[axis]) > 1 - 1e-9)
            return back[axis] < 0 ? sides[axis].first : sides[axis].second;
    return Viewport::tr("Free view");
}

QString viewName(const Scene& scene, const Navigator& navigator) {
    if (navigator.isInCamera()) {
        const QString name = displayName(*activeCamera(scene));
        return navigator.isCameraLocked() ? Viewport::tr("%1 · locked to the view").arg(name) : name;
    }
    const Orbit orbit = navigator.orbit();
    return orbit.isOrthographic() ? Viewport::tr("%1 · orthographic").arg(sideName(orbit)) : sideName(orbit);
}

} // namespace

void paintMarkings(QPainter& painter, Viewport& viewport) {
    const Navigator& navigator = viewport.navigator();
    const Scene& scene = viewport.document().scene();
    const QTransform toPixels = QTransform::fromScale(viewport.width(), viewport.height());
    painter.save();
    if (navigator.isInCamera()) {
        const QRect frame = toPixels.mapRect(viewport.region().frame()).toRect();
        for (const QRect& outside : QRegion(viewport.rect()) - frame)
            painter.fillRect(outside, QColor(24, 25, 28, 205));
        painter.setPen(navigator.isCameraLocked() ? QPen(accentColor, 2) : QPen(quietColor));
        painter.drawRect(frame.adjusted(-1, -1, 0, 0));
    }
    if (const std::optional<QRectF> area = viewport.region().area()) {
        painter.setPen(QPen(axisColors[0], 1, Qt::DashLine));
        painter.drawRect(toPixels.mapRect(*area).toRect());
    }
    painter.setRenderHint(QPainter::Antialiasing);
    // It leaves room for the axes.
    drawCaption(painter, viewport.rect().translated(6, 6), Qt::AlignLeft | Qt::AlignTop,
                viewport.fontMetrics().elidedText(viewName(scene, navigator), Qt::ElideRight,
                                                  std::max(viewport.width() - 115, 40)));
    if (!scene.hasChildren(Id::None)) {
        QFont large = viewport.font();
        large.setPointSizeF(large.pointSizeF() * 1.5);
        painter.setFont(large);
        painter.setPen(quietColor);
        painter.drawText(QRect(0, 0, viewport.width(), viewport.height() / 2), Qt::AlignCenter | Qt::TextWordWrap,
                         Viewport::tr("Drop a model here, or choose File › Import"));
    }
    painter.restore();
}

} // namespace raystage
