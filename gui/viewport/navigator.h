#pragma once

#include "gui/document/document.h"
#include "gui/viewport/orbit.h"

namespace raystage {

/// Where a viewport looks from: a free orbit, or the active camera. Looking around is not an edit.
class Navigator : public QObject {
    Q_OBJECT
public:
    explicit Navigator(Document& document);

    /// The viewport's width over its height.
    void setAspect(double aspect) { aspect_ = aspect; }
    /// The depth of what is in the middle of the picture, about which leaving a camera turns.
    void setSubjectDepth(double depth) { subjectDepth_ = depth; }

    View view() const;
    /// The free view; in a camera, the one that leaving it would give.
    Orbit orbit() const;
    bool isInCamera() const;
    /// Framing takes effect when this is over.
    bool isMeasuring() const { return measurer_.isBusy(); }
    /// The share of the viewport's width and height that the camera's picture covers.
    glm::dvec2 cameraFrame() const;

    /// Changes the orbit, leaving the camera if need be.
    void move(const std::function<void(Orbit&)>& change);
    void lookThroughCamera(bool isOn);
    void frameAll();
    void frameSelected();
    /// Shows a scene that has just arrived: through its camera if it has one.
    void showScene();

    /// Moves the active camera to the view, or adds one there if there is none.
    void setCameraFromView();
    void addCamera();

signals:
    void changed();

private:
    /// Bounds take long in a large scene, so a worker finds them. They are measured along the view's axes.
    void measure(const std::vector<Id>& nodes, const std::function<void(const Bounds&)>& done);
    void frame(const std::vector<Id>& nodes);
    double renderAspect() const;

    Document& document_;
    Orbit orbit_;
    bool wantsCamera_ = false;
    double aspect_ = 1;
    std::optional<double> subjectDepth_;
    std::optional<Bounds> sceneBounds_; ///< as seen from the camera when it was entered
    JobQueue measurer_;
};

} // namespace raystage
