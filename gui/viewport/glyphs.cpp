#include "gui/viewport/overlays.h"

#include "gui/common/theme.h"
#include "gui/viewport/drawing.h"
#include "gui/viewport/transform/selection.h"
#include "scenegraph/model/transform.h"

#include <QPainter>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>

namespace raystage {
namespace {

using glm::dvec2;
using glm::dvec3;
using Lines = std::vector<std::pair<dvec3, dvec3>>;

void addLoop(Lines& lines, const std::vector<dvec3>& corners) {
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        lines.emplace_back(corners[corner], corners[(corner + 1) % corners.size()]);
}

std::vector<dvec3> rectangle(dvec2 half, double z) {
    return {{-half.x, -half.y, z}, {half.x, -half.y, z}, {half.x, half.y, z}, {-half.x, half.y, z}};
}

std::vector<dvec3> ellipse(dvec2 half, double z) {
    constexpr int sides = 24;
    std::vector<dvec3> rim;
    for (int side = 0; side < sides; ++side) {
        const double turn = 2 * std::numbers::pi * side / sides;
        rim.emplace_back(dvec2(std::cos(turn), std::sin(turn)) * half, z);
    }
    return rim;
}

Lines cameraLines(const Scene& scene, const Entity& camera, double size) {
    const View view = viewThrough(camera, glm::dmat4(1), renderAspect(scene));
    const dvec3 corner = normalize(dvec3(view.halfSize, view.isOrthographic ? view.halfSize.x : 1)) * size;
    Lines lines;
    addLoop(lines, rectangle(corner, -corner.z));
    for (const dvec3 point : rectangle(corner, -corner.z))
        lines.emplace_back(dvec3(0), point);
    // The triangle shows which way is up. That of the camera that renders is doubled.
    addLoop(lines, {corner * dvec3(-0.5, 1.15, -1), corner * dvec3(0.5, 1.15, -1), corner * dvec3(0, 1.8, -1)});
    if (&camera == activeCamera(scene))
        addLoop(lines, {corner * dvec3(-0.2, 1.3, -1), corner * dvec3(0.2, 1.3, -1), corner * dvec3(0, 1.55, -1)});
    return lines;
}

Lines coneLines(double degrees, double size) {
    const double half = glm::radians(degrees) / 2;
    const std::vector<dvec3> rim = ellipse(dvec2(size * std::sin(half)), -size * std::cos(half));
    Lines lines;
    for (std::size_t side = 0; side < rim.size(); side += rim.size() / 4)
        lines.emplace_back(dvec3(0), rim[side]);
    addLoop(lines, rim);
    return lines;
}

/// In the node's own axes. `size` is the length that looks the same at any distance.
Lines linesOf(const Scene& scene, const Entity& node, double size) {
    Lines lines{{dvec3(0), dvec3(0, 0, -size)}};
    switch (node.kind) {
    case Kind::Camera:
        return cameraLines(scene, node, size);
    case Kind::SpotLight:
        return coneLines(node.get(keys::light::spotAngle), size);
    case Kind::AreaLight:
        addLoop(lines, (node.get(keys::light::shape) == AreaShape::Disc ? ellipse : rectangle)(
                           node.get(keys::light::size) / 2.0, 0));
        return lines;
    case Kind::SunLight:
        for (const dvec3 start : rectangle(dvec2(size / 7), 0))
            lines.emplace_back(start, start - dvec3(0, 0, size));
        return lines;
    default:
        return {};
    }
}

QList<QLineF> strokesOf(const Scene& scene, const Entity& node, const glm::dmat4& toWorld, const Lens& lens,
                        double pixelRatio) {
    QList<QLineF> strokes;
    const double size = 50 * pixelRatio * lens.pixelSizeAt(lens.depthOf(toWorld[3]));
    for (const auto& [from, to] : linesOf(scene, node, size))
        addStroke(strokes, lens, toWorld * glm::dvec4(from, 1), toWorld * glm::dvec4(to, 1));
    return strokes;
}

QColor glyphColor(const Entity& node, bool isSelected) {
    if (isSelected)
        return accentColor;
    return node.kind == Kind::Camera ? QColor(170, 205, 255) : QColor(255, 235, 160);
}

} // namespace

std::vector<Glyph> paintGlyphs(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options) {
    // Beyond this many, whole glyphs would hide the picture and slow it down, so the rest are dots.
    constexpr std::size_t mostInFull = 64;
    const Scene& scene = frame.request.scene;
    const Lens lens = lensOf(frame.request);
    const double ratio = options.pixelRatio;
    QPainter painter(&overlay);
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<Glyph> glyphs;
    std::vector<PlacedNode> nodes = visibleNodes(scene, Family::Light);
    std::ranges::copy(visibleNodes(scene, Family::Camera), std::back_inserter(nodes));
    for (const auto& [node, placement] : nodes) {
        const glm::dmat4 toWorld = rigidPart(placement);
        const dvec3 origin(toWorld[3]);
        const std::optional<dvec2> pixel = lens.project(origin);
        // A camera that the view has only just left would fill it.
        if (!pixel || lens.depthOf(origin) < 1e-3 * options.gridScale ||
            any(greaterThan(abs(*pixel - lens.size() / 2.0), lens.size())))
            continue;
        const bool isSelected = highestSelected(scene, options.selection, node->id) != Id::None;
        const QColor color = glyphColor(*node, isSelected);
        Glyph& glyph = glyphs.emplace_back(node->id, *pixel);
        if (glyphs.size() > mostInFull && (!isSelected || options.selection.size() > mostInFull)) {
            painter.fillRect(QRectF(toPoint(*pixel - 2 * ratio), toPoint(*pixel + 2 * ratio)).toRect(), color);
            continue;
        }
        const QList<QLineF> strokes = strokesOf(scene, *node, toWorld, lens, ratio);
        // One that is behind a shape is faint, and only its dot takes a click from that shape.
        const bool isBehind = isCovered(frame, origin);
        if (!isBehind)
            glyph.strokes = strokes;
        painter.setOpacity(isBehind && !isSelected ? 0.4 : 1);
        drawEdged(painter, color, 1.3 * ratio, [&] {
            painter.drawLines(strokes);
            painter.drawEllipse(toPoint(*pixel), 2 * ratio, 2 * ratio);
            if (node->kind != Kind::Camera)
                painter.drawEllipse(toPoint(*pixel), 7 * ratio, 7 * ratio);
        });
        painter.setOpacity(1);
    }
    return glyphs;
}

} // namespace raystage
