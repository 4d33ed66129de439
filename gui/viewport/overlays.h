#pragma once

#include "gui/viewport/lens.h"
#include "render/engine/view_session.h"

#include <QImage>
#include <QLineF>

// What is drawn over a traced frame. All of it runs on a worker, in the device pixels of the frame's request.
namespace raystage {

/// The rays that the inspector has traced.
struct RayDrawing {
    std::vector<TracedRay> rays;
    int chosen = -1; ///< stands out from the others
};

struct OverlayOptions {
    std::vector<Id> selection;
    bool showsGrid = true, showsGlyphs = true;
    double gridScale = 1; ///< metres; about half of the view's height
    double pixelRatio = 1;
    std::shared_ptr<const RayDrawing> rays;

    bool operator==(const OverlayOptions&) const = default;
};

/// Where a light or a camera can be picked.
struct Glyph {
    Id node;
    glm::dvec2 pixel;
    QList<QLineF> strokes;
};

Lens lensOf(const ViewRequest& request);

/// Where a pixel of the request lies in the frame's surface map, which may be coarser.
std::size_t surfaceIndex(const ViewFrame& frame, int x, int y);

/// Whether a shape stands between the eye and a point.
bool isCovered(const ViewFrame& frame, glm::dvec3 point);

/// Metres between the grid's lines, which is also the step of snapping.
double gridSpacing(double gridScale);

/// The height of the ground, or of the origin if there is none.
double floorHeight(const Scene& scene);

/// Must come first, as it fades and erases what the image holds.
void paintGrid(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options);
void paintOutline(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options);
std::vector<Glyph> paintGlyphs(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options);
void paintRays(QImage& overlay, const ViewFrame& frame, const OverlayOptions& options);

QColor colorOf(RayKind kind);

} // namespace raystage
