#pragma once

#include "gui/viewport/orbit.h"
#include "render/engine/view_session.h"

#include <QImage>

// What is drawn over a traced frame. All of it runs on a worker, in the device pixels of the frame's request.
namespace raystage {

struct OverlayOptions {
    std::vector<Id> selection;
    bool showsGrid = true, showsGlyphs = true;
    double gridScale = 1; ///< metres; about half of the view's height
    double pixelRatio = 1;

    bool operator==(const OverlayOptions&) const = default;
};

/// The spot where a light or a camera can be picked.
struct Glyph {
    Id node;
    glm::dvec2 pixel;
};

Lens lensOf(const ViewRequest& request);

/// Where a pixel of the request lies in the frame's surface map, which may be coarser.
std::size_t surfaceIndex(const ViewFrame& frame, int x, int y);

/// The height of the ground, or of the origin if there is none.
double floorHeight(const Scene& scene);

/// Must come first, as it fades and erases what the image holds.
void paintGrid(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options);
void paintOutline(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options);
std::vector<Glyph> paintGlyphs(QImage& overlay, const ViewRequest& request, const OverlayOptions& options);

} // namespace raystage
