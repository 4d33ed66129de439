#pragma once

#include "gui/viewport/drawing.h"

namespace raystage {

/// The world's axes as the view sees them, in a viewport's top right corner.
class AxisWidget {
public:
    explicit AxisWidget(const Lens& lens);

    bool contains(QPointF point) const;
    QPointF positionOf(glm::dvec3 side) const;
    /// The unit vector whose ball is at a point.
    std::optional<glm::dvec3> sideAt(QPointF point) const;
    void paint(QPainter& painter, std::optional<QPointF> pointer) const;

private:
    struct Ball {
        int axis;
        glm::dvec3 side;
    };

    glm::dmat3 viewAxes_;
    QPointF centre_;
    std::vector<Ball> balls_; ///< the furthest first
};

} // namespace raystage
