#include "gui/viewport/presentation.h"

#include "gui/common/theme.h"
#include "gui/viewport/drawing.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace raystage {
namespace {

std::optional<double> medianDepthInTheMiddle(const ViewFrame& frame) {
    constexpr int reach = 8, divisions = 48;
    std::vector<float> depths;
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x)
            depths.push_back(
                frame.surfaces->depths[surfaceIndex(frame, frame.request.width * (divisions / 2 + x) / divisions,
                                                    frame.request.height * (divisions / 2 + y) / divisions)]);
    std::erase_if(depths, [](float depth) { return !std::isfinite(depth) || depth <= 0; });
    std::ranges::sort(depths);
    return depths.empty() ? std::nullopt : std::optional<double>(depths[depths.size() / 2]);
}

void paintOverlays(Presentation& shown) {
    const ViewFrame& frame = *shown.frame;
    shown.overlay = QImage(frame.request.width, frame.request.height, QImage::Format_ARGB32_Premultiplied);
    shown.overlay.fill(Qt::transparent);
    if (shown.options.showsGrid)
        paintGrid(shown.overlay, frame, shown.options);
    paintOutline(shown.overlay, frame, shown.options);
    if (shown.options.showsGlyphs)
        shown.glyphs = paintGlyphs(shown.overlay, frame, shown.options);
    if (shown.options.rays)
        paintRays(shown.overlay, frame, shown.options);
}

} // namespace

Id Presentation::nodeAt(glm::dvec2 pixel) const {
    if (!frame)
        return Id::None;
    const auto apart = [&](const Glyph& glyph) { return distance(glyph.pixel, pixel); };
    if (const auto nearest = std::ranges::min_element(glyphs, {}, apart);
        nearest != glyphs.end() && apart(*nearest) < 12 * options.pixelRatio)
        return nearest->node;
    for (const Glyph& glyph : glyphs)
        if (distanceTo(glyph.strokes, toPoint(pixel)) < 4 * options.pixelRatio)
            return glyph.node;
    return frame->surfaces->nodes[surfaceIndex(*frame, int(pixel.x), int(pixel.y))];
}

std::vector<Id> Presentation::nodesIn(const QRectF& area) const {
    if (!frame)
        return {};
    std::unordered_set<Id> found;
    for (const Glyph& glyph : glyphs)
        if (area.contains(toPoint(glyph.pixel)))
            found.insert(glyph.node);
    const QRect pixels = area.toAlignedRect() & image.rect();
    for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
        const std::vector<Id>& nodes = frame->surfaces->nodes;
        const std::size_t first = surfaceIndex(*frame, pixels.left(), y),
                          last = surfaceIndex(*frame, pixels.right(), y);
        for (std::size_t at = first; at <= last; ++at)
            if (at == first || nodes[at] != nodes[at - 1])
                found.insert(nodes[at]);
    }
    found.erase(Id::None);
    return {found.begin(), found.end()};
}

double Presentation::depthAt(glm::dvec2 pixel) const {
    return frame ? frame->surfaces->depths[surfaceIndex(*frame, int(pixel.x), int(pixel.y))] : INFINITY;
}

Presentation present(const std::shared_ptr<const ViewFrame>& frame, const OverlayOptions& options,
                     const Presentation& previous) {
    Presentation shown{frame, options};
    if (previous.frame && previous.frame->surfaces == frame->surfaces && previous.options == options &&
        previous.frame->request == frame->request) {
        shown.overlay = previous.overlay;
        shown.glyphs = previous.glyphs;
    } else {
        paintOverlays(shown);
    }
    shown.subjectDepth = medianDepthInTheMiddle(*frame);

    shown.image = QImage(shown.overlay.size(), QImage::Format_RGB32);
    QPainter painter(&shown.image);
    const bool isCutOut = frame->request.scene.world().get(keys::world::backdrop) == Backdrop::Transparent;
    if (frame->request.mode != Mode::Solid && isCutOut)
        paintChequers(painter, shown.image.rect());
    else
        painter.fillRect(shown.image.rect(), canvasColor);
    const QImage traced(frame->rgba.data(), frame->width, frame->height, QImage::Format_RGBA8888);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(shown.image.rect(), traced.convertToFormat(QImage::Format_ARGB32_Premultiplied));
    painter.drawImage(0, 0, shown.overlay);
    painter.end();
    return shown;
}

} // namespace raystage
