#include "gui/library/drop_hint.h"

#include "gui/common/theme.h"
#include "gui/viewport/viewport.h"

#include <QPainter>

namespace raystage {
namespace {

QColor accentAt(int alpha) {
    QColor color = accentColor;
    color.setAlpha(alpha);
    return color;
}

/// Coarser than the screen, so that it takes a few milliseconds.
QImage maskOf(const Viewport& viewport, const std::pair<Id, std::size_t>& slot) {
    QImage mask(viewport.size().scaled(400, 400, Qt::KeepAspectRatio), QImage::Format_ARGB32_Premultiplied);
    const QRgb tint = qPremultiply(accentAt(130).rgba());
    const double across = double(viewport.width()) / mask.width(), down = double(viewport.height()) / mask.height();
    for (int y = 0; y < mask.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(mask.scanLine(y));
        for (int x = 0; x < mask.width(); ++x)
            row[x] = viewport.slotAt({(x + 0.5) * across, (y + 0.5) * down}) == slot ? tint : 0;
    }
    return mask;
}

} // namespace

DropHint::DropHint(const DropTarget& target, const QString& text) : QWidget(target.widget), target_(target) {
    setObjectName("dropHint");
    setAccessibleName(text);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setGeometry(target.widget->rect());
    if (target.type == DropTarget::Type::Slot)
        mask_ = maskOf(*static_cast<Viewport*>(target.widget), {target.id, target.slot});
    show();
}

void DropHint::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (mask_.isNull()) {
        painter.setPen(QPen(accentColor, 2));
        painter.setBrush(accentAt(target_.area == rect() ? 0 : 50));
        painter.drawRoundedRect(target_.area.adjusted(1, 1, -1, -1), 3, 3);
    } else {
        painter.drawImage(rect(), mask_);
    }

    constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap, gap = 8;
    const QMargins padding(8, 4, 8, 4);
    QRect label = fontMetrics().boundingRect(rect() - padding * 2, flags, accessibleName()) + padding;
    label.moveBottom(height() - gap);
    if (target_.area != rect() && label.intersects(target_.area))
        label.moveTop(gap);
    painter.setPen(Qt::NoPen);
    painter.setBrush(accentColor);
    painter.drawRoundedRect(label, 4, 4);
    painter.setPen(Qt::black);
    painter.drawText(label - padding, flags, accessibleName());
}

} // namespace raystage
