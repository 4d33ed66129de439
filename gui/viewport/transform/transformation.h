#pragma once

#include "gui/viewport/transform/drag_edit.h"

#include <glm/mat4x4.hpp>

namespace raystage {

enum class Operation { Move, Rotate, Scale };

/// What an operation is held to.
struct Constraint {
    int axis = -1;        ///< none if negative
    bool isPlane = false; ///< the two other axes instead
    bool isLocal = false;

    bool isFree() const { return axis < 0; }
    /// Whether a move or a scaling acts along this axis.
    bool allows(int other) const { return isFree() || (other == axis) != isPlane; }
    bool operator==(const Constraint&) const = default;
};

/// Moves, turns or scales the selection about a pivot, as one undo step.
class Transformation {
public:
    Transformation(Document& document, Operation operation, glm::dvec3 pivot);

    /// `change` counts from the start, along the world's axes or along each node's own.
    void apply(const glm::dmat4& change, bool isLocal);
    void finish() { edit_.finish(); }
    void cancel() { edit_.cancel(); }

private:
    class Planner;

    std::shared_ptr<Planner> planner_;
    DragEdit edit_;
};

QString nameOf(Operation operation);

/// Stands each selected object or model on the ground, in the background.
void dropToGround(Document& document);

} // namespace raystage
