#include "gui/viewport/region.h"

#include "gui/viewport/drawing.h"

namespace raystage {

using glm::dvec2;
using keys::render::regionEnd;
using keys::render::regionStart;

QRectF RenderRegion::frame() const {
    const dvec2 half = (navigator_.isInCamera() ? navigator_.cameraFrame() : dvec2(1)) / 2.0;
    return {toPoint(0.5 - half), toPoint(0.5 + half)};
}

std::optional<QRectF> RenderRegion::area() const {
    const Entity& settings = document_.scene().render();
    const QRectF inFrame =
        navigator_.isInCamera()
            ? QRectF(toPoint(settings.get(regionStart)), toPoint(settings.get(regionEnd))).normalized()
            : own_;
    if (inFrame == whole || inFrame.isEmpty())
        return std::nullopt;
    const dvec2 corner = toPixel(frame().topLeft()), size = toPixel(frame().bottomRight()) - corner;
    return QRectF(toPoint(corner + size * toPixel(inFrame.topLeft())),
                  toPoint(corner + size * toPixel(inFrame.bottomRight())));
}

void RenderRegion::setArea(std::optional<QRectF> area) {
    if (area && !area->intersects(frame()))
        return;
    if (!navigator_.isInCamera()) {
        own_ = area.value_or(whole) & whole;
    } else if (!area) {
        document_.applyInTurn(Navigator::tr("Clear Render Region"),
                              Edits{Set{Id::Render, &regionStart}, Set{Id::Render, &regionEnd}});
    } else {
        const dvec2 corner = toPixel(frame().topLeft()), size = toPixel(frame().bottomRight()) - corner;
        const auto inFrame = [&](QPointF point) { return clamp((toPixel(point) - corner) / size, 0.0, 1.0); };
        document_.applyInTurn(Navigator::tr("Set Render Region"),
                              Edits{setTo(Id::Render, regionStart, inFrame(area->topLeft())),
                                    setTo(Id::Render, regionEnd, inFrame(area->bottomRight()))});
    }
}

} // namespace raystage
