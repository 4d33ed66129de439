#pragma once

#include "gui/document/document.h"

#include <glm/mat3x3.hpp>

namespace raystage {

/// What a selection turns and scales about.
struct SelectionFrame {
    glm::dvec3 pivot;
    glm::dmat3 localAxes; ///< of the first of its roots
};

/// Of the selection's roots. Of a very large selection, only an even spread is looked at.
glm::dvec3 meanOrigin(const Scene& scene, const std::vector<Id>& selection);

/// Follows the selection's frame, whose pivot is the mean of its roots' origins, or else the middle of its shapes.
class Pivot : public QObject {
    Q_OBJECT
public:
    explicit Pivot(Document& document);

    /// The selection must not be empty.
    const SelectionFrame& frame() const;
    /// A worker finds the middle, and the origins serve until it has.
    void setAtMiddle(bool isAtMiddle);
    bool isMeasuring() const { return measurer_.isBusy(); }

signals:
    void measured();

private:
    void measure();

    Document& document_;
    bool isAtMiddle_ = false;
    std::optional<glm::dvec3> middle_;            ///< in the first root's own space, so that it goes along with it
    mutable std::optional<SelectionFrame> frame_; ///< found when it is first needed after a change
    JobQueue measurer_;
};

} // namespace raystage
