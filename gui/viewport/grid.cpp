#include "gui/viewport/overlays.h"

#include "gui/viewport/drawing.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace raystage {
namespace {

using glm::dvec2;
using glm::dvec3;

/// A round patch of the floor around what is looked at. In an orthographic view along an axis it is a backdrop instead,
/// which faces the eye and fills the picture.
struct GridPatch {
    dvec3 centre;
    double spacing, radius;
    int normal = 2;
    bool isBackdrop = false;
};

GridPatch patchFor(const Lens& lens, double height, double scale) {
    const View& view = lens.view();
    const dvec2 middle = lens.size() / 2.0;
    const dvec3 ahead = lens.pointAt(middle, view.isOrthographic ? scale : scale / view.halfSize.y);
    for (int axis = 0; axis < 3 && view.isOrthographic; ++axis)
        if (std::abs(view.toWorld[2][axis]) > 1 - 1e-9)
            return {ahead, gridSpacing(scale), length(view.halfSize), axis, true};
    const dvec3 centre =
        view.isOrthographic ? lens.pointOnPlane(middle, {0, 0, height}, {0, 0, 1}).value_or(ahead) : ahead;
    return {{centre.x, centre.y, height}, gridSpacing(scale), 8 * scale};
}

void paintGridLines(QImage& overlay, const Lens& lens, const GridPatch& patch, double pixelRatio) {
    QPainter painter(&overlay);
    painter.setRenderHint(QPainter::Antialiasing);
    const int reach = static_cast<int>(std::ceil(patch.radius / patch.spacing));
    for (const int turn : {1, 2}) {
        const int across = (patch.normal + turn) % 3, lengthwise = 3 - patch.normal - across;
        dvec3 along(0);
        along[lengthwise] = patch.radius;
        for (int step = -reach; step <= reach; ++step) {
            const double number = std::round(patch.centre[across] / patch.spacing) + step;
            dvec3 middle = patch.centre;
            middle[across] = number * patch.spacing;
            const auto line = lens.project(middle - along, middle + along);
            if (!line)
                continue;
            // Only one-pixel lines are quick to draw, so on a dense screen they are darker instead of wider.
            const int alpha = qRound((std::fmod(number, 10) == 0 ? 150 : 80) * std::min(pixelRatio, 1.7));
            painter.setPen(QPen(number == 0 ? axisColors[lengthwise] : QColor(135, 137, 142, alpha), 0));
            painter.drawLine(toPoint(line->first), toPoint(line->second));
        }
    }
}

/// How much of the grid shows at a pixel of the surface map: none behind an object, and less towards the rim.
double gridOpacity(const Lens& lens, const GridPatch& patch, dvec2 pixel, double surfaceDepth) {
    if (patch.isBackdrop)
        return std::isinf(surfaceDepth) ? 0.6 : 0;
    const std::optional<dvec3> point = lens.pointOnPlane(pixel, patch.centre, {0, 0, 1});
    if (!point)
        return 0;
    // The margin lets a floor that lies in the grid's plane hide it cleanly.
    if (const double depth = lens.depthOf(*point); surfaceDepth < depth + lens.pixelSizeAt(depth))
        return 0;
    const double inside = std::max(0.0, 1 - distance(*point, patch.centre) / patch.radius);
    return inside * inside;
}

} // namespace

double gridSpacing(double gridScale) {
    return std::pow(10, std::round(std::log10(gridScale / 4)));
}

void paintGrid(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options) {
    const GridPatch patch = patchFor(lensOf(frame.request), floorHeight(frame.request.scene), options.gridScale);
    paintGridLines(overlay, lensOf(frame.request), patch, options.pixelRatio);
    const Lens mapLens(frame.request.view, dvec2(frame.width, frame.height));
    // A coarse map's pixel covers many of the overlay's, which share its opacity.
    std::vector<std::size_t> lastInColumn(frame.width, frame.surfaces->depths.size());
    std::vector<double> opacities(frame.width);
    for (int y = 0; y < overlay.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(overlay.scanLine(y));
        const std::size_t rowStart = surfaceIndex(frame, 0, y), mapRow = rowStart / frame.width;
        for (int x = 0; x < overlay.width(); ++x) {
            if (row[x] == 0)
                continue;
            const int column = x * frame.width / overlay.width();
            const std::size_t index = rowStart + column;
            if (std::exchange(lastInColumn[column], index) != index)
                opacities[column] =
                    gridOpacity(mapLens, patch, dvec2(column, mapRow) + 0.5, frame.surfaces->depths[index]);
            const auto faded = [&](int channel) { return static_cast<int>(channel * opacities[column]); };
            row[x] = qRgba(faded(qRed(row[x])), faded(qGreen(row[x])), faded(qBlue(row[x])), faded(qAlpha(row[x])));
        }
    }
}

} // namespace raystage
