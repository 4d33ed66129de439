#pragma once

#include "gui/viewport/navigator.h"
#include "gui/viewport/presentation.h"

#include <QTimer>
#include <QWidget>

namespace raystage {

/// Shows the document as the tracer refines it, and turns the mouse into navigation and selection.
class Viewport : public QWidget {
    Q_OBJECT
public:
    enum class Pause { Hidden = 1, FinalRender = 2 };

    explicit Viewport(Document& document);

    Navigator& navigator() { return navigator_; }
    const Presentation& shown() const { return shown_; }
    /// Whether what is shown is of the present scene, view and selection.
    bool isUpToDate() const;
    /// The shape and its material slot under a point of the widget; None where there is no shape.
    std::pair<Id, std::size_t> slotAt(QPointF position) const;
    /// Samples and time, or why there are none.
    QString status() const;

    Mode mode() const { return mode_; }
    void setMode(Mode mode);
    bool showsGuides() const { return showsGuides_; }
    void setShowsGuides(bool showsGuides);
    void setPaused(Pause reason, bool isPaused);
    bool isPaused() const { return pauses_.toInt() != 0; }

    QSize sizeHint() const override { return {1000, 600}; }
    QSize minimumSizeHint() const override { return {160, 120}; }

signals:
    /// The mode, the status or the picture.
    void changed();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// A press becomes a drag once it has moved far enough, and is a click otherwise.
    struct Press {
        Qt::MouseButton button;
        Qt::KeyboardModifiers modifiers;
        QPointF last;
        bool isDrag = false;
    };

    ViewRequest request() const;
    OverlayOptions overlayOptions() const;
    void post();
    void receive(const std::shared_ptr<const ViewFrame>& frame);
    void fail(const std::string& message);
    void compose();
    void pick(QPointF position, bool extendsSelection);
    void paintCameraFrame(QPainter& painter) const;

    Document& document_;
    Scene traced_;
    Navigator navigator_;
    Mode mode_ = Mode::Solid;
    bool showsGuides_ = true;
    QFlags<Pause> pauses_;
    std::optional<Press> press_;
    std::shared_ptr<const ViewFrame> latest_;
    Presentation shown_;
    QString failure_;
    QTimer postSoon_; ///< one request serves all that changes at once
    JobQueue composer_;
    ViewSession session_;
};

} // namespace raystage
