#include "gui/viewport/overlays.h"

#include "gui/common/theme.h"
#include "gui/viewport/transform/selection.h"

#include <QtMath>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace raystage {
namespace {

using glm::dvec2;

/// For each pixel of the map, the selected node that it belongs to, or None. Its cost follows the picture's size.
std::vector<Id> selectedAtPixels(const ViewFrame& frame, const std::vector<Id>& selection) {
    const std::vector<Id>& nodes = frame.surfaces->nodes;
    std::vector<Id> owners(nodes.size());
    const Scene& scene = frame.request.scene;
    // A few shapes, as are usually dragged, need no look at the hierarchy of each node in the picture.
    const bool areLeaves =
        selection.size() <= 1000 && std::ranges::none_of(selection, [&](Id id) { return scene.hasChildren(id); });
    std::unordered_map<Id, Id> known;
    const auto ownerOf = [&](Id node) {
        if (areLeaves)
            return std::ranges::binary_search(selection, node) ? node : Id::None;
        const auto [entry, isNew] = known.try_emplace(node);
        if (isNew)
            entry->second = highestSelected(scene, selection, node);
        return entry->second;
    };
    for (std::size_t at = 0; at < nodes.size(); ++at)
        owners[at] = at > 0 && nodes[at] == nodes[at - 1] ? owners[at - 1] : ownerOf(nodes[at]);
    return owners;
}

void fill(QImage& image, QRect area, QRgb color) {
    area &= image.rect();
    for (int y = area.top(); y <= area.bottom(); ++y)
        std::fill_n(reinterpret_cast<QRgb*>(image.scanLine(y)) + area.left(), area.width(), color);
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

bool isCovered(const ViewFrame& frame, glm::dvec3 point) {
    const Lens lens(frame.request.view, dvec2(frame.width, frame.height));
    const dvec2 pixel = lens.project(point).value_or(dvec2(-1));
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= frame.width || pixel.y >= frame.height)
        return false;
    // The margin keeps a point that lies on a slanted surface from counting as behind it.
    const double depth = lens.depthOf(point);
    return frame.surfaces->depths[std::size_t(pixel.y) * frame.width + std::size_t(pixel.x)] <
           depth - 3 * lens.pixelSizeAt(depth);
}

void paintOutline(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options) {
    if (options.selection.empty())
        return;
    const std::vector<Id> owners = selectedAtPixels(frame, options.selection);

    // Each border between pixels of the map becomes a short stroke.
    QList<QRect> strokes;
    const double scaleX = double(overlay.width()) / frame.width, scaleY = double(overlay.height()) / frame.height;
    const int width = std::max(2, qRound(1.5 * options.pixelRatio));
    for (int y = 0; y < frame.height; ++y) {
        for (int x = 0; x < frame.width; ++x) {
            const std::size_t at = std::size_t(y) * frame.width + x;
            const int left = qRound(x * scaleX) - width / 2, top = qRound(y * scaleY) - width / 2;
            if (x > 0 && owners[at] != owners[at - 1])
                strokes.emplace_back(left, top, width, qCeil(scaleY) + 1);
            if (y > 0 && owners[at] != owners[at - frame.width])
                strokes.emplace_back(left, top, qCeil(scaleX) + 1, width);
        }
    }
    // The dark edge sets it off from an object of its own colour.
    for (const QRect& stroke : strokes)
        fill(overlay, stroke.adjusted(-1, -1, 1, 1), qPremultiply(qRgba(40, 20, 0, 130)));
    for (const QRect& stroke : strokes)
        fill(overlay, stroke, accentColor.rgb());
}

} // namespace raystage
