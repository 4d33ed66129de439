#pragma once

#include "gui/viewport/input/gesture.h"
#include "gui/viewport/lens.h"
#include "gui/viewport/transform/pivot.h"
#include "gui/viewport/transform/transformation.h"
#include "gui/viewport/transform/typed_values.h"

#include <QCoreApplication>

namespace raystage {

class Viewport;

/// Turns the pointer, the axis keys and typed numbers into a transformation of the selection.
class TransformGesture : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(raystage::TransformGesture)
public:
    /// `handle` is the gizmo's, if one was grabbed. The first place that the pointer is seen at is its start.
    TransformGesture(Viewport& viewport, Operation operation, std::optional<Constraint> handle);

    void follow(QPointF pointer, Qt::KeyboardModifiers modifiers) override;
    void type(int key, Qt::KeyboardModifiers modifiers) override;
    void confirm() override { transformation_.finish(); }
    void cancel() override { transformation_.cancel(); }
    QString hint() const override;
    void paint(QPainter& painter) const override;

private:
    glm::dmat3 axes() const { return constraint_.isLocal ? frame_.localAxes : glm::dmat3(1); }
    void constrain(int axis, bool isPlane);
    glm::dvec3 draggedOffset() const;
    double draggedDegrees() const;
    double draggedFactor() const;
    glm::dvec3 typedAmounts() const;
    void apply();
    QString describeAmounts() const;

    Operation operation_;
    Lens lens_;
    SelectionFrame frame_;
    glm::dvec3 anchor_; ///< the pivot, or what stands in for it when it is not in front of the eye
    glm::dvec2 centre_; ///< the anchor's pixel
    double step_;       ///< metres
    bool isByHandle_, prefersLocal_, prefersSnapping_;
    bool snaps_ = false;
    Constraint constraint_;
    TypedValues typed_;
    bool hasPointer_ = false;
    glm::dvec2 start_{0}, pointer_{0};
    double swept_ = 0;      ///< radians that the pointer has gone round the centre, anticlockwise
    glm::dvec3 amounts_{0}; ///< metres or factors for each axis; of a turn, X holds the degrees
    Transformation transformation_;
};

} // namespace raystage
