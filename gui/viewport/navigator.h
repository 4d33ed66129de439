#pragma once

#include "gui/document/document.h"
#include "gui/viewport/orbit.h"

namespace raystage {

/// Where a viewport looks from: a free orbit, or the active camera. Looking around is not an edit, unless the
/// camera is locked to the view.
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
    /// The one that it had before it looked through the camera.
    const Orbit& freeOrbit() const { return orbit_; }
    bool isInCamera() const;
    /// Framing takes effect when this is over.
    bool isMeasuring() const { return measurer_.isBusy(); }
    /// The share of the viewport's width and height that the camera's picture covers.
    glm::dvec2 cameraFrame() const;

    /// Changes the orbit. That leaves the camera, or moves it if it is locked to the view.
    void move(const std::function<void(Orbit&)>& change);
    /// Looks along an axis from this side, or from the other one if it does so already and `flips` is set.
    void lookFrom(glm::dvec3 side, bool flips = false);
    void lookFromOppositeSide();
    void setOrthographic(bool isOrthographic);
    bool isCameraLocked() const { return isCameraLocked_; }
    /// Locking also looks through the camera.
    void setCameraLocked(bool isLocked);
    void lookThroughCamera(bool isOn);
    void frameAll();
    void frameSelected();
    /// Shows a scene that has just arrived: through its camera if it has one.
    void showScene();
    void restore(const Orbit& freeOrbit, bool isInCamera);

    /// Moves the active camera to the view, or adds one there if there is none.
    void setCameraFromView();
    void addCamera();

signals:
    void changed();

private:
    /// Bounds take long in a large scene, so a worker finds them. They are measured along the view's axes.
    /// No nodes stand for the whole scene.
    void measure(const std::vector<Id>& nodes, const std::function<void(const Bounds&)>& done);
    void frame(const std::vector<Id>& nodes);
    void moveFreely(const std::function<void(Orbit&)>& change);
    void steerCamera(const Orbit& from, const Orbit& to);

    Document& document_;
    Orbit orbit_;
    bool wantsCamera_ = false, isCameraLocked_ = false;
    double aspect_ = 1;
    std::optional<double> subjectDepth_;
    std::optional<Bounds> sceneBounds_; ///< as seen from the camera when it was entered
    View entered_;
    std::optional<View> steered_; ///< while the locked camera still sees this, `orbit_` is its orbit
    JobQueue measurer_;
};

} // namespace raystage
