#include "gui/viewport/overlays.h"

#include "gui/common/theme.h"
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

Lines cameraLines(const Scene& scene, const Entity& camera, double size) {
    const double aspect = double(scene.render().get(keys::render::width)) / scene.render().get(keys::render::height);
    const View view = viewThrough(camera, glm::dmat4(1), aspect);
    const dvec3 corner = normalize(dvec3(view.halfSize, view.isOrthographic ? view.halfSize.x : 1)) * size;
    Lines lines;
    addLoop(lines, rectangle(corner, -corner.z));
    for (const dvec3 point : rectangle(corner, -corner.z))
        lines.emplace_back(dvec3(0), point);
    // The triangle shows which way is up.
    addLoop(lines, {corner * dvec3(-0.5, 1.15, -1), corner * dvec3(0.5, 1.15, -1), corner * dvec3(0, 1.8, -1)});
    return lines;
}

Lines coneLines(double degrees, double size) {
    constexpr int sides = 24;
    const double half = glm::radians(degrees) / 2;
    std::vector<dvec3> rim;
    Lines lines;
    for (int side = 0; side < sides; ++side) {
        const double turn = 2 * std::numbers::pi * side / sides;
        rim.push_back(size * dvec3(dvec2(std::cos(turn), std::sin(turn)) * std::sin(half), -std::cos(half)));
        if (side % (sides / 4) == 0)
            lines.emplace_back(dvec3(0), rim.back());
    }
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
        addLoop(lines, rectangle(node.get(keys::light::size) / 2.0, 0));
        return lines;
    case Kind::SunLight:
        for (const dvec3 start : rectangle(dvec2(size / 7), 0))
            lines.emplace_back(start, start - dvec3(0, 0, size));
        return lines;
    default:
        return {};
    }
}

std::vector<const Entity*> shownLightsAndCameras(const Scene& scene) {
    std::vector<const Entity*> nodes;
    for (const KindInfo& info : allKinds())
        if (info.family == Family::Light || info.family == Family::Camera)
            std::ranges::copy_if(scene.all(info.kind), std::back_inserter(nodes),
                                 [&](const Entity* node) { return isShown(scene, node->id); });
    return nodes;
}

} // namespace

std::vector<Glyph> paintGlyphs(QImage& overlay, const ViewRequest& request, const OverlayOptions& options) {
    const Lens lens = lensOf(request);
    const double ratio = options.pixelRatio;
    QPainter painter(&overlay);
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<Glyph> glyphs;
    for (const Entity* node : shownLightsAndCameras(request.scene)) {
        const glm::dmat4 toWorld = rigidPart(worldMatrix(request.scene, node->id));
        const dvec3 origin(toWorld[3]);
        const std::optional<dvec2> pixel = lens.project(origin);
        // A camera that the view has only just left would fill it.
        if (!pixel || lens.depthOf(origin) < 1e-3 * options.gridScale)
            continue;
        QList<QLineF> strokes;
        for (const auto& [from, to] :
             linesOf(request.scene, *node, 50 * ratio * lens.pixelSizeAt(lens.depthOf(origin))))
            if (const auto line = lens.project(toWorld * glm::dvec4(from, 1), toWorld * glm::dvec4(to, 1)))
                strokes.emplace_back(line->first.x, line->first.y, line->second.x, line->second.y);

        const bool isSelected = std::ranges::binary_search(options.selection, node->id);
        const QColor own = node->kind == Kind::Camera ? QColor(170, 205, 255) : QColor(255, 235, 160);
        // The dark edge keeps it visible against a white backdrop.
        for (const QPen& pen :
             {QPen(QColor(0, 0, 0, 130), 2.8 * ratio), QPen(isSelected ? accentColor : own, 1.3 * ratio)}) {
            painter.setPen(pen);
            painter.drawLines(strokes);
            painter.drawEllipse(QPointF(pixel->x, pixel->y), 2 * ratio, 2 * ratio);
            if (node->kind != Kind::Camera)
                painter.drawEllipse(QPointF(pixel->x, pixel->y), 7 * ratio, 7 * ratio);
        }
        glyphs.push_back({node->id, *pixel});
    }
    return glyphs;
}

} // namespace raystage
