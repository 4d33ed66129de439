#include "gui/viewport/overlays.h"

#include "gui/common/theme.h"
#include "gui/document/commands.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace raystage {
namespace {

using glm::dvec2;
using glm::dvec3;

/// A round patch of the floor around what is looked at.
struct GridPatch {
    dvec3 centre;
    double spacing, radius;
};

GridPatch patchFor(const Lens& lens, double height, double scale) {
    const double depth = lens.view().isOrthographic ? 0 : scale / lens.view().halfSize.y;
    dvec3 centre = lens.pointAt(lens.size() / 2.0, depth);
    const dvec3 back(lens.view().toWorld[2]);
    if (lens.view().isOrthographic && back.z != 0)
        centre -= back * (centre.z - height) / back.z;
    return {{centre.x, centre.y, height}, std::pow(10, std::round(std::log10(scale / 4))), 8 * scale};
}

void paintGridLines(QImage& overlay, const Lens& lens, const GridPatch& patch, double pixelRatio) {
    QPainter painter(&overlay);
    painter.setRenderHint(QPainter::Antialiasing);
    const int reach = static_cast<int>(std::ceil(patch.radius / patch.spacing));
    for (const int across : {0, 1}) {
        dvec3 along(0);
        along[1 - across] = patch.radius;
        for (int step = -reach; step <= reach; ++step) {
            const double number = std::round(patch.centre[across] / patch.spacing) + step;
            dvec3 middle = patch.centre;
            middle[across] = number * patch.spacing;
            const auto line = lens.project(middle - along, middle + along);
            if (!line)
                continue;
            const QColor axis = across == 1 ? QColor(225, 80, 85, 190) : QColor(120, 190, 60, 190);
            // Only one-pixel lines are quick to draw, so on a dense screen they are darker instead of wider.
            const int alpha = qRound((std::fmod(number, 10) == 0 ? 150 : 80) * std::min(pixelRatio, 2.0));
            painter.setPen(QPen(number == 0 ? axis : QColor(135, 137, 142, alpha), 0));
            painter.drawLine(QLineF(line->first.x, line->first.y, line->second.x, line->second.y));
        }
    }
}

/// How much of the grid shows at a pixel of the surface map: none behind an object, and less towards the rim.
double gridOpacity(const Lens& lens, const GridPatch& patch, dvec2 pixel, double surfaceDepth) {
    const dvec3 origin = lens.pointAt(pixel, 0), direction = lens.pointAt(pixel, patch.radius) - origin;
    const double travel = (patch.centre.z - origin.z) / direction.z;
    // The margin lets a floor that lies in the grid's plane hide it cleanly.
    if (!(travel > 0) || surfaceDepth < travel * patch.radius * 1.001)
        return 0;
    const double inside = std::max(0.0, 1 - distance(origin + direction * travel, patch.centre) / patch.radius);
    return inside * inside;
}

} // namespace

Lens lensOf(const ViewRequest& request) {
    return {request.view, dvec2(request.width, request.height)};
}

std::size_t surfaceIndex(const ViewFrame& frame, int x, int y) {
    const auto coarse = [](int at, int full, int size) { return std::clamp(at, 0, full - 1) * size / full; };
    return std::size_t(coarse(y, frame.request.height, frame.height)) * frame.width +
           coarse(x, frame.request.width, frame.width);
}

double floorHeight(const Scene& scene) {
    return scene.world().get(keys::world::ground) ? scene.world().get(keys::world::groundHeight) : 0;
}

void paintGrid(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options) {
    const GridPatch patch = patchFor(lensOf(frame.request), floorHeight(frame.request.scene), options.gridScale);
    paintGridLines(overlay, lensOf(frame.request), patch, options.pixelRatio);
    const Lens mapLens(frame.request.view, dvec2(frame.width, frame.height));
    for (int y = 0; y < overlay.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(overlay.scanLine(y));
        for (int x = 0; x < overlay.width(); ++x) {
            if (row[x] == 0)
                continue;
            const std::size_t index = surfaceIndex(frame, x, y);
            const std::size_t mapRow = index / frame.width, mapColumn = index % frame.width;
            const double opacity =
                gridOpacity(mapLens, patch, dvec2(mapColumn, mapRow) + 0.5, frame.surfaces->depths[index]);
            const auto faded = [&](int channel) { return static_cast<int>(channel * opacity); };
            row[x] = qRgba(faded(qRed(row[x])), faded(qGreen(row[x])), faded(qBlue(row[x])), faded(qAlpha(row[x])));
        }
    }
}

void paintOutline(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options) {
    std::unordered_set<Id> selected;
    for (const Entity* node : withDescendants(frame.request.scene, options.selection))
        selected.insert(node->id);
    if (selected.empty())
        return;
    const std::vector<Id>& nodes = frame.surfaces->nodes;
    std::vector<std::uint8_t> isSelected(nodes.size());
    for (std::size_t at = 0; at < nodes.size(); ++at)
        isSelected[at] = at > 0 && nodes[at] == nodes[at - 1] ? isSelected[at - 1] : selected.contains(nodes[at]);

    // Each border between pixels of the map becomes a short stroke.
    QList<QRect> strokes;
    const double scaleX = double(overlay.width()) / frame.width, scaleY = double(overlay.height()) / frame.height;
    const int width = std::max(2, qRound(1.5 * options.pixelRatio));
    for (int y = 0; y < frame.height; ++y) {
        for (int x = 0; x < frame.width; ++x) {
            const std::size_t at = std::size_t(y) * frame.width + x;
            const int left = qRound(x * scaleX) - width / 2, top = qRound(y * scaleY) - width / 2;
            if (x > 0 && isSelected[at] != isSelected[at - 1])
                strokes.emplace_back(left, top, width, qCeil(scaleY) + 1);
            if (y > 0 && isSelected[at] != isSelected[at - frame.width])
                strokes.emplace_back(left, top, qCeil(scaleX) + 1, width);
        }
    }
    // The dark edge sets it off from an object of its own colour.
    QPainter painter(&overlay);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    for (const QRect& stroke : strokes)
        painter.fillRect(stroke.adjusted(-1, -1, 1, 1), QColor(40, 20, 0, 130));
    for (const QRect& stroke : strokes)
        painter.fillRect(stroke, accentColor);
}

} // namespace raystage
