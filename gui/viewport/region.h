#pragma once

#include "gui/viewport/navigator.h"

#include <QRectF>

namespace raystage {

/// The part of a viewport that is refined. In a camera it is the scene's render region, and elsewhere the viewport's
/// own. Areas are in shares of the viewport, from its top left.
class RenderRegion {
public:
    RenderRegion(Document& document, const Navigator& navigator) : document_(document), navigator_(navigator) {}

    /// The camera's picture, or the whole viewport in a free view.
    QRectF frame() const;
    std::optional<QRectF> area() const;
    /// It is cut to the frame. With none, all is refined.
    void setArea(std::optional<QRectF> area);
    void forgetOwn() { own_ = whole; }

private:
    static constexpr QRectF whole{0, 0, 1, 1};

    Document& document_;
    const Navigator& navigator_;
    QRectF own_ = whole;
};

} // namespace raystage
