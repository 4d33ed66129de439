#include "gui/output/picture_view.h"

#include "gui/common/theme.h"

#include <QPainter>

namespace raystage {

PictureView::PictureView() {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PictureView::setPicture(const QImage& picture) {
    picture_ = picture;
    shrink();
}

/// In device pixels.
QSize PictureView::fittedSize() const {
    const QSize room = size() * devicePixelRatio();
    return picture_.size().scaled(room.boundedTo(picture_.size()), Qt::KeepAspectRatio).expandedTo({1, 1});
}

/// Averaging a large picture down takes too long for the GUI thread.
void PictureView::shrink() {
    if (picture_.isNull())
        return;
    shrinker_.replaceWaiting(
        [picture = picture_, size = fittedSize()](const auto&) {
            return picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        },
        [this](const QImage& shrunk) {
            shrunk_ = shrunk;
            update();
        });
}

void PictureView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (shrunk_.isNull())
        return;
    const QSize spare = size() * devicePixelRatio() - fittedSize();
    const QRectF area(QPointF(QPoint(spare.width() / 2, spare.height() / 2)) / devicePixelRatio(),
                      QSizeF(fittedSize()) / devicePixelRatio());
    paintChequers(painter, area);
    painter.drawImage(area, shrunk_);
}

} // namespace raystage
