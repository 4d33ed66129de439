#include "gui/output/picture_view.h"

#include "gui/common/theme.h"
#include "gui/output/claimed_keys.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace raystage {
namespace {

/// Above 1 they are whole, so that all pixels are the same size.
constexpr std::array zooms{1 / 32.0, 1 / 16.0, 0.125, 0.25, 1 / 3.0, 0.5,  2 / 3.0, 1.0, 2.0,
                           3.0,      4.0,      6.0,   8.0,  12.0,    16.0, 32.0,    64.0};

} // namespace

PictureView::PictureView() {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::WheelFocus);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    const auto step = [this](int direction) { return [=, this] { stepZoom(QRectF(rect()).center(), direction); }; };
    claimKeys(*this, {{Qt::Key_Plus, step(1)},
                      {Qt::Key_Equal, step(1)},
                      {Qt::Key_Minus, step(-1)},
                      {Qt::Key_1, [this] { zoomTo(1); }},
                      {Qt::Key_F, [this] { fit(); }},
                      {Qt::Key_Home, [this] { fit(); }}});
}

void PictureView::setPicture(const QImage& picture) {
    if (std::exchange(picture_, picture).size() == picture.size())
        return refresh();
    shrunk_ = {};
    shrinker_.cancel();
    fit();
}

double PictureView::zoom() const {
    const QSizeF room = QSizeF(size()) * devicePixelRatio();
    return zoom_.value_or(std::min({1.0, room.width() / picture_.width(), room.height() / picture_.height()}));
}

void PictureView::fit() {
    zoom_.reset();
    centreOn(QRectF(picture_.rect()).center());
}

QRectF PictureView::area() const {
    const double ratio = devicePixelRatio();
    const QPoint corner = (QRectF(rect()).center() * ratio - centre_ * zoom()).toPoint();
    return {QPointF(corner) / ratio, QSizeF((picture_.size() * zoom()).expandedTo({1, 1})) / ratio};
}

std::optional<QPoint> PictureView::hoveredPixel() const {
    if (!mouse_)
        return std::nullopt;
    const QPointF point = (*mouse_ - area().topLeft()) * devicePixelRatio() / zoom();
    const QPoint pixel(int(std::floor(point.x())), int(std::floor(point.y())));
    return picture_.rect().contains(pixel) ? std::optional(pixel) : std::nullopt;
}

void PictureView::stepZoom(QPointF anchor, int direction) {
    const auto* next =
        direction > 0 ? std::ranges::upper_bound(zooms, zoom()) : std::ranges::lower_bound(zooms, zoom());
    if (next != (direction > 0 ? zooms.end() : zooms.begin()))
        zoomAbout(anchor, direction > 0 ? *next : *(next - 1));
}

void PictureView::zoomAbout(QPointF anchor, double zoom) {
    const QPointF offset = (anchor - QRectF(rect()).center()) * devicePixelRatio();
    const QPointF held = centre_ + offset / this->zoom();
    zoom_ = zoom;
    centreOn(held - offset / zoom);
}

/// The picture cannot be pushed out of sight.
void PictureView::centreOn(QPointF point) {
    centre_ = {std::clamp<double>(point.x(), 0, picture_.width()), std::clamp<double>(point.y(), 0, picture_.height())};
    refresh();
}

/// Averaging a large picture down takes too long for the GUI thread.
void PictureView::refresh() {
    const std::pair wanted(picture_.cacheKey(), (area().size() * devicePixelRatio()).toSize());
    if (zoom() >= 1) {
        shrunk_ = {};
        shrinking_ = {};
    } else if (std::exchange(shrinking_, wanted) != wanted) {
        shrinker_.replaceWaiting(
            [picture = picture_, size = wanted.second](const auto&) {
                return picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            },
            [this](const QImage& shrunk) {
                shrunk_ = shrunk;
                update();
            });
    }
    update();
    emit changed();
}

void PictureView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (picture_.isNull())
        return;
    const QImage& image = zoom() < 1 && !shrunk_.isNull() ? shrunk_ : picture_;
    const QRectF whole = area(), seen = whole & QRectF(rect());
    paintChequers(painter, seen);
    // Only the whole pixels in sight, as Qt's scaling drifts far from the origin.
    const QTransform toWidget(whole.width() / image.width(), 0, 0, whole.height() / image.height(), whole.x(),
                              whole.y());
    const QRectF part = toWidget.inverted().mapRect(seen).toAlignedRect() & image.rect();
    painter.drawImage(toWidget.mapRect(part), image, part);
}

void PictureView::wheelEvent(QWheelEvent* event) {
    // A trackpad turns the wheel by small parts of a notch.
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    wheelTurn_ += event->angleDelta().y();
    while (std::abs(wheelTurn_) >= notch) {
        const int direction = wheelTurn_ > 0 ? 1 : -1;
        wheelTurn_ -= direction * notch;
        stepZoom(event->position(), direction);
    }
}

void PictureView::mousePressEvent(QMouseEvent* event) {
    mouse_ = event->position();
}

void PictureView::mouseMoveEvent(QMouseEvent* event) {
    const std::optional<QPointF> before = std::exchange(mouse_, event->position());
    if (before && event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton)) {
        zoom_ = zoom();
        centreOn(centre_ - (event->position() - *before) * devicePixelRatio() / zoom());
    }
    emit changed();
}

void PictureView::mouseDoubleClickEvent(QMouseEvent* event) {
    zoom_ ? fit() : zoomAbout(event->position(), 1);
}

void PictureView::leaveEvent(QEvent*) {
    mouse_.reset();
    emit changed();
}

} // namespace raystage
