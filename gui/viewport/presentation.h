#pragma once

#include "gui/viewport/overlays.h"

namespace raystage {

/// A traced frame with its overlays, ready to be copied to the screen.
struct Presentation {
    std::shared_ptr<const ViewFrame> frame; ///< null before the first one
    OverlayOptions options;
    QImage overlay, image;
    std::vector<Glyph> glyphs;
    std::optional<double> subjectDepth; ///< typical of the middle of the picture

    /// The glyph or the shape at a pixel of the image, or None.
    Id nodeAt(glm::dvec2 pixel) const;
    /// The glyphs and shapes that show in an area of the image.
    std::vector<Id> nodesIn(const QRectF& area) const;
    /// Infinite where there is no shape.
    double depthAt(glm::dvec2 pixel) const;
};

/// For a worker. The overlay of `previous` is used again while only the samples differ.
Presentation present(const std::shared_ptr<const ViewFrame>& frame, const OverlayOptions& options,
                     const Presentation& previous);

} // namespace raystage
