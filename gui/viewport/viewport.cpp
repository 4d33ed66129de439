#include "gui/viewport/viewport.h"

#include "gui/common/plain_text.h"
#include "gui/common/render_device.h"
#include "gui/common/theme.h"
#include "gui/viewport/drawing.h"
#include "gui/viewport/input/interaction.h"
#include "gui/viewport/markings.h"

#include <QEvent>
#include <QPainter>

#include <cmath>

namespace raystage {
namespace {

Scene withSampleCap(const Scene& scene, int cap) {
    using namespace keys::render;
    if (cap == 0)
        return scene;
    // Whitted mode's rays lie on a square grid.
    const int side = int(std::sqrt(cap));
    return applyEdits(scene, {setTo(Id::Render, samples, cap),
                              setTo(Id::Render, raysPerPixel, std::min(scene.render().get(raysPerPixel), side * side))})
        .scene;
}

} // namespace

Viewport::Viewport(Document& document)
    : document_(document), navigator_(document), interaction_(std::make_unique<Interaction>(*this)),
      session_({[this](const std::shared_ptr<const ViewFrame>& frame) {
                    QMetaObject::invokeMethod(this, [this, frame] { receive(frame); }, Qt::QueuedConnection);
                },
                [this](const std::string& message) {
                    QMetaObject::invokeMethod(this, [this, message] { fail(message); }, Qt::QueuedConnection);
                }}) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    postSoon_.setSingleShot(true);
    connect(&postSoon_, &QTimer::timeout, this, &Viewport::post);
    connect(&navigator_, &Navigator::changed, this, [this] { postSoon_.start(0); });
    connect(&RenderDevice::instance(), &RenderDevice::changed, this, [this] { postSoon_.start(0); });
    connect(&document.staging(), &AutomaticStaging::changed, this, &Viewport::followScene);
    connect(&document.assets(), &AssetWatcher::changed, this, [this] {
        images_.forget();
        followScene();
    });
    followScene();
    connect(interaction_.get(), &Interaction::changed, this, &Viewport::changed);
    connect(&document, &Document::selectionChanged, this, &Viewport::compose);
    connect(&document, &Document::replaced, this, [this] {
        ++scenesReplaced_;
        images_.forget();
        composer_.cancel();
        latest_ = nullptr;
        shown_ = {};
        region_.forgetOwn();
        setMode(document_.scene().hasChildren(Id::None) ? document_.scene().render().get(keys::render::mode)
                                                        : Mode::Solid);
    });
}

Viewport::~Viewport() = default;

void Viewport::followScene() {
    traced_ = withSampleCap(images_.applyTo(document_.staging().scene()), sampleCap_);
    postSoon_.start(0);
}

ViewRequest Viewport::request() const {
    const QSize pixels = (size() * devicePixelRatio()).expandedTo({1, 1});
    ViewRequest request{traced_, navigator_.view(), pixels.width(), pixels.height(), mode_};
    request.driver = RenderDevice::instance().driver();
    if (const std::optional<QRectF> area = region_.area()) {
        request.regionStart = toPixel(area->topLeft());
        request.regionEnd = toPixel(area->bottomRight());
    }
    return request;
}

OverlayOptions Viewport::overlayOptions() const {
    // Traced through the camera, the view is a proof of the final picture.
    const bool isProof = mode_ != Mode::Solid && navigator_.isInCamera();
    return {document_.selection(),           showsGuides_ && !isProof, showsGuides_,
            navigator_.orbit().halfHeight(), devicePixelRatio(),       rays_};
}

Lens Viewport::lens() const {
    return {shown_.frame ? shown_.frame->request.view : navigator_.view(), {width(), height()}};
}

glm::dvec2 Viewport::imagePixelAt(QPointF position) const {
    return {position.x() / width() * shown_.image.width(), position.y() / height() * shown_.image.height()};
}

bool Viewport::isUpToDate() const {
    return !navigator_.isMeasuring() && !document_.staging().isSearching() && !composer_.isBusy() && shown_.frame &&
           shown_.frame->request == request();
}

std::pair<Id, std::size_t> Viewport::slotAt(QPointF position) const {
    if (!shown_.frame || !rect().contains(position.toPoint()))
        return {Id::None, 0};
    const glm::ivec2 pixel(imagePixelAt(position));
    const std::size_t index = surfaceIndex(*shown_.frame, pixel.x, pixel.y);
    return {shown_.frame->surfaces->nodes[index], shown_.frame->surfaces->materialSlots[index]};
}

void Viewport::inspect(QPointF position, const std::function<void(const std::vector<TracedRay>&)>& answer) {
    session_.inspect({position.x() / width(), position.y() / height()}, 0,
                     [this, answer, scene = scenesReplaced_](const std::vector<TracedRay>& rays) {
                         QMetaObject::invokeMethod(this, [=, this] {
                             if (scene == scenesReplaced_)
                                 answer(rays);
                         });
                     });
}

QString Viewport::status() const {
    if (!failure_.isEmpty())
        return failure_;
    if (isPausedFor(Pause::FinalRender))
        return tr("Paused for the render");
    if (!shown_.frame || (shown_.frame->request.scene != traced_ && shown_.frame->isFinal))
        return tr("Preparing…");
    const ViewFrame& frame = *shown_.frame;
    const QString progress =
        tr("%1 / %2 samples · %3").arg(frame.samples).arg(frame.targetSamples).arg(describeDuration(frame.seconds));
    if (isPausedFor(Pause::User))
        return tr("%1 · paused").arg(progress);
    return !frame.isFinal && frame.samples >= frame.targetSamples ? tr("%1 · denoising").arg(progress) : progress;
}

void Viewport::setMode(Mode mode) {
    mode_ = mode;
    postSoon_.start(0);
    emit changed();
}

void Viewport::setShowsGuides(bool showsGuides) {
    showsGuides_ = showsGuides;
    compose();
    emit changed();
}

void Viewport::setSampleCap(int samples) {
    sampleCap_ = samples;
    followScene();
}

void Viewport::setRegion(std::optional<QRectF> area) {
    region_.setArea(area);
    postSoon_.start(0);
}

void Viewport::setRays(std::shared_ptr<const RayDrawing> rays) {
    rays_ = std::move(rays);
    compose();
}

void Viewport::setPaused(Pause reason, bool isPaused) {
    if (isPausedFor(reason) == isPaused)
        return;
    pauses_.setFlag(reason, isPaused);
    pauseIfDue();
    if (isInSight() && shown_.options != overlayOptions())
        compose();
    emit changed();
}

void Viewport::pauseIfDue() {
    session_.setPaused(!isInSight() ||
                       (isPaused() && latest_ && latest_->samples > 0 && latest_->request == request()));
}

void Viewport::post() {
    pauseIfDue();
    session_.post(request());
    // Entering a camera that sees just what the view saw brings no new frame.
    if (latest_ && latest_->request == request() && shown_.options != overlayOptions())
        compose();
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
    pauseIfDue();
    compose();
}

void Viewport::fail(const std::string& message) {
    if (failure_ != toQt(message))
        emit document_.warned({message});
    failure_ = toQt(message);
    emit changed();
}

void Viewport::compose() {
    if (!latest_ || (!isInSight() && latest_ == shown_.frame))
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
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize || type == QEvent::DevicePixelRatioChange) {
        const ViewRequest wanted = request();
        navigator_.setAspect(double(wanted.width) / wanted.height);
        postSoon_.start(0);
    } else if (type == QEvent::Show || type == QEvent::Hide) {
        setPaused(Pause::OffScreen, type == QEvent::Hide);
    }
    return interaction_->handle(*event) || QWidget::event(event);
}

void Viewport::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (shown_.frame)
        painter.drawImage(rect(), shown_.image);
    else
        painter.fillRect(rect(), canvasColor);
    paintMarkings(painter, *this);
    interaction_->paint(painter);
}

} // namespace raystage
