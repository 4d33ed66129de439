#pragma once

#include "gui/viewport/drawing.h"
#include "gui/viewport/transform/pivot.h"
#include "gui/viewport/transform/transformation.h"

#include <QPolygonF>

namespace raystage {

/// The handles that move, turn or scale the selection. They have the same size on the screen at any distance.
class Gizmo {
public:
    static constexpr double radius = 78; ///< pixels

    Gizmo(Operation operation, const SelectionFrame& frame, bool isLocal, const Lens& lens);

    /// What the handle at a point holds its operation to.
    std::optional<Constraint> handleAt(QPointF point) const;
    void paint(QPainter& painter, std::optional<Constraint> hovered) const;

private:
    struct Handle {
        Constraint constraint;
        QList<QLineF> strokes;
        QPolygonF face;
    };

    Constraint along(int axis, bool isPlane = false) const { return {axis, isPlane, isLocal_}; }
    void addArm(int axis, bool isArrow);
    void addPlane(int axis);
    void addRing(int axis);
    void addCircle(double pixels, bool isFilled);

    Lens lens_;
    glm::dvec3 pivot_, towardsEye_;
    glm::dmat3 axes_;
    bool isLocal_;
    double unit_; ///< the radius in metres
    QPointF centre_;
    std::vector<Handle> handles_;
};

} // namespace raystage
