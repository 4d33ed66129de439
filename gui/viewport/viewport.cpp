#include "gui/viewport/viewport.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/viewport/current_images.h"

#include <QEvent>
#include <QPainter>

// The way from the document to the screen. viewport_input.cpp has the mouse.
namespace raystage {

Viewport::Viewport(Document& document)
    : document_(document), navigator_(document),
      session_({[this](const std::shared_ptr<const ViewFrame>& frame) {
                    QMetaObject::invokeMethod(this, [this, frame] { receive(frame); }, Qt::QueuedConnection);
                },
                [this](const std::string& message) {
                    QMetaObject::invokeMethod(this, [this, message] { fail(message); }, Qt::QueuedConnection);
                }}) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    postSoon_.setSingleShot(true);
    connect(&postSoon_, &QTimer::timeout, this, &Viewport::post);
    connect(&navigator_, &Navigator::changed, this, [this] { postSoon_.start(0); });
    const auto followScene = [this] {
        traced_ = withCurrentImages(document_.staging().scene(), document_.assets());
        postSoon_.start(0);
    };
    connect(&document.staging(), &AutomaticStaging::changed, this, followScene);
    connect(&document.assets(), &AssetWatcher::changed, this, followScene);
    followScene();
    connect(&document, &Document::selectionChanged, this, &Viewport::compose);
    connect(&document, &Document::replaced, this, [this] {
        composer_.cancel();
        latest_ = nullptr;
        shown_ = {};
        setMode(document_.scene().hasChildren(Id::None) ? document_.scene().render().get(keys::render::mode)
                                                        : Mode::Solid);
    });
}

ViewRequest Viewport::request() const {
    const QSize pixels = (size() * devicePixelRatio()).expandedTo({1, 1});
    return {traced_, navigator_.view(), pixels.width(), pixels.height(), mode_};
}

OverlayOptions Viewport::overlayOptions() const {
    // Traced through the camera, the view is a proof of the final picture.
    const bool isProof = mode_ != Mode::Solid && navigator_.isInCamera();
    return {document_.selection(), showsGuides_ && !isProof, showsGuides_, navigator_.orbit().halfHeight(),
            devicePixelRatio()};
}

bool Viewport::isUpToDate() const {
    return !navigator_.isMeasuring() && !document_.staging().isSearching() && !composer_.isBusy() && shown_.frame &&
           shown_.frame->request == request();
}

QString Viewport::status() const {
    if (pauses_.testFlag(Pause::FinalRender))
        return tr("Paused for the render");
    if (!failure_.isEmpty())
        return failure_;
    if (!shown_.frame || shown_.frame->request.scene != traced_)
        return tr("Preparing…");
    const ViewFrame& frame = *shown_.frame;
    return tr("%1 / %2 samples · %3").arg(frame.samples).arg(frame.targetSamples).arg(describeDuration(frame.seconds));
}

void Viewport::setMode(Mode mode) {
    mode_ = mode;
    postSoon_.start(0);
    emit changed();
}

void Viewport::setShowsGuides(bool showsGuides) {
    showsGuides_ = showsGuides;
    compose();
}

void Viewport::setPaused(Pause reason, bool isPaused) {
    pauses_.setFlag(reason, isPaused);
    session_.setPaused(this->isPaused());
    emit changed();
}

void Viewport::post() {
    session_.post(request());
    update();
    emit changed();
}

void Viewport::receive(const std::shared_ptr<const ViewFrame>& frame) {
    Warnings news;
    for (const std::string& warning : frame->warnings)
        if (!latest_ || std::ranges::find(latest_->warnings, warning) == latest_->warnings.end())
            news.push_back(warning);
    emit document_.warned(news);
    failure_.clear();
    latest_ = frame;
    compose();
}

void Viewport::fail(const std::string& message) {
    if (failure_ != toQt(message))
        emit document_.warned({message});
    failure_ = toQt(message);
    emit changed();
}

void Viewport::compose() {
    if (!latest_)
        return;
    composer_.replaceWaiting([frame = latest_, options = overlayOptions(),
                              previous = shown_](const auto&) { return present(frame, options, previous); },
                             [this](Presentation ready) {
                                 shown_ = std::move(ready);
                                 if (shown_.subjectDepth)
                                     navigator_.setSubjectDepth(*shown_.subjectDepth);
                                 update();
                                 emit changed();
                             });
}

bool Viewport::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::DevicePixelRatioChange) {
        const ViewRequest wanted = request();
        navigator_.setAspect(double(wanted.width) / wanted.height);
        postSoon_.start(0);
    }
    return QWidget::event(event);
}

void Viewport::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (shown_.frame)
        painter.drawImage(rect(), shown_.image);
    else
        painter.fillRect(rect(), canvasColor);
    if (navigator_.isInCamera())
        paintCameraFrame(painter);
    if (!document_.scene().hasChildren(Id::None)) {
        QFont large = font();
        large.setPointSizeF(large.pointSizeF() * 1.5);
        painter.setFont(large);
        painter.setPen(QColor(150, 152, 158));
        painter.drawText(QRect(0, 0, width(), height() / 2), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Drop a model here, or choose File › Import"));
    }
}

void Viewport::paintCameraFrame(QPainter& painter) const {
    const glm::dvec2 share = navigator_.cameraFrame();
    QRect frame(0, 0, qRound(width() * share.x), qRound(height() * share.y));
    frame.moveCenter(rect().center());
    for (const QRect& outside : QRegion(rect()) - frame)
        painter.fillRect(outside, QColor(24, 25, 28, 205));
    painter.setPen(QColor(150, 152, 158));
    painter.drawRect(frame.adjusted(-1, -1, 0, 0));
}

} // namespace raystage
