#pragma once

#include "gui/viewport/current_images.h"
#include "gui/viewport/lens.h"
#include "gui/viewport/presentation.h"
#include "gui/viewport/region.h"

#include <QTimer>
#include <QWidget>

namespace raystage {

class Interaction;

/// Shows the document as the tracer refines it. Its `Interaction` has the mouse and the keys.
class Viewport : public QWidget {
    Q_OBJECT
public:
    /// Out of sight it traces nothing. For the other reasons it still shows each change, but does not refine it.
    enum class Pause {
        Hidden = 1, ///< behind another dock
        FinalRender = 2,
        User = 4,
        OffScreen = 8, ///< closed or minimised
    };

    explicit Viewport(Document& document);
    ~Viewport() override;

    Document& document() const { return document_; }
    Navigator& navigator() { return navigator_; }
    Interaction& interaction() { return *interaction_; }
    const Presentation& shown() const { return shown_; }
    /// What it is to show.
    ViewRequest request() const;
    /// Of the picture that is shown, in the widget's own pixels.
    Lens lens() const;
    /// From the widget's own pixels to those of the picture that is shown.
    glm::dvec2 imagePixelAt(QPointF position) const;
    /// Whether what is shown is of the present scene, view and selection.
    bool isUpToDate() const;
    /// The shape and its material slot under a point of the widget; None where there is no shape.
    std::pair<Id, std::size_t> slotAt(QPointF position) const;
    /// Traces a point of the widget. `answer` is called later, on the GUI thread, unless a newer question overtakes it.
    void inspect(QPointF position, const std::function<void(const std::vector<TracedRay>&)>& answer);
    /// Samples and time, or why there are none.
    QString status() const;

    Mode mode() const { return mode_; }
    void setMode(Mode mode);
    bool showsGuides() const { return showsGuides_; }
    void setShowsGuides(bool showsGuides);
    /// Where refining ends; 0 for where a render would.
    int sampleCap() const { return sampleCap_; }
    void setSampleCap(int samples);
    const RenderRegion& region() const { return region_; }
    void setRegion(std::optional<QRectF> area);
    /// Null for none.
    void setRays(std::shared_ptr<const RayDrawing> rays);

    void setPaused(Pause reason, bool isPaused);
    bool isPaused() const { return pauses_.toInt() != 0; }
    bool isPausedFor(Pause reason) const { return pauses_.testFlag(reason); }
    bool isResting() const { return session_.isResting(); }
    bool isInSight() const { return !isPausedFor(Pause::Hidden) && !isPausedFor(Pause::OffScreen); }

    QSize sizeHint() const override { return {1000, 600}; }
    QSize minimumSizeHint() const override { return {160, 120}; }

signals:
    /// The mode, the tool, the status or the picture.
    void changed();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    OverlayOptions overlayOptions() const;
    void followScene();
    void post();
    void pauseIfDue();
    void receive(const std::shared_ptr<const ViewFrame>& frame);
    void fail(const std::string& message);
    void compose();

    Document& document_;
    CurrentImages images_{document_.assets()};
    Scene traced_;
    std::uint64_t scenesReplaced_ = 0;
    Navigator navigator_;
    RenderRegion region_{document_, navigator_};
    Mode mode_ = Mode::Solid;
    bool showsGuides_ = true;
    int sampleCap_ = 0;
    QFlags<Pause> pauses_ = Pause::OffScreen;
    std::shared_ptr<const RayDrawing> rays_;
    std::shared_ptr<const ViewFrame> latest_;
    Presentation shown_;
    QString failure_;
    std::unique_ptr<Interaction> interaction_;
    QTimer postSoon_; ///< one request serves all that changes at once
    JobQueue composer_;
    ViewSession session_;
};

} // namespace raystage
