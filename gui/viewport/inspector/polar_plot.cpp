#include "gui/viewport/inspector/polar_plot.h"

#include <QPainter>
#include <QtMath>

#include <algorithm>

namespace raystage {
namespace {

constexpr int rings = 4; ///< each is a decade of a logarithmic plot

} // namespace

void PolarPlot::setSlice(std::vector<glm::dvec3> values, double incidence) {
    values_ = std::move(values);
    incidence_ = incidence;
    double peak = 1e-3;
    for (const glm::dvec3 value : values_)
        peak = std::max({peak, value.r, value.g, value.b});
    const double decade = std::pow(10, std::floor(std::log10(peak)));
    rim_ = isLogarithmic_ ? 10 * decade : decade * std::ceil(peak / decade);
    update();
}

void PolarPlot::setLogarithmic(bool isLogarithmic) {
    isLogarithmic_ = isLogarithmic;
    setSlice(values_, incidence_);
}

/// `degrees` count from the normal towards the right, and `share` is of the radius.
QPointF PolarPlot::pointAt(double degrees, double share) const {
    const double radius = std::min(width() / 2.0 - 10, height() - 36.0), angle = qDegreesToRadians(degrees);
    return QPointF(width() / 2.0, (height() + radius) / 2) +
           QPointF(std::sin(angle), -std::cos(angle)) * radius * share;
}

double PolarPlot::shareOf(double value) const {
    return isLogarithmic_ ? std::max(0.0, 1 + std::log10(std::max(value, 1e-30) / rim_) / rings) : value / rim_;
}

void PolarPlot::paintScale(QPainter& painter) const {
    const QColor text = palette().placeholderText().color(), faint = text.darker(190);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    painter.setPen(faint);
    for (int degrees = -90; degrees <= 90; degrees += 30)
        painter.drawLine(pointAt(0, 0), pointAt(degrees, 1));
    for (int ring = 1; ring <= rings; ++ring) {
        const double share = double(ring) / rings, radius = pointAt(90, share).x() - pointAt(0, 0).x();
        painter.setPen(faint);
        painter.drawArc(QRectF(pointAt(0, 0) - QPointF(radius, radius), QSizeF(2, 2) * radius), 0, 180 * 16);
        painter.setPen(text);
        // There is room for every other number.
        if (ring % 2 == 1)
            continue;
        painter.drawText(QRectF(pointAt(90, share) - QPointF(38, -2), QSizeF(46, 16)), Qt::AlignRight,
                         QString::number(isLogarithmic_ ? rim_ * std::pow(10, ring - rings) : rim_ * share, 'g', 3));
    }
    painter.drawLine(pointAt(-90, 1.05), pointAt(90, 1.05));
}

void PolarPlot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    paintScale(painter);
    if (values_.size() < 2)
        return;
    const QColor light(255, 220, 90);
    painter.setPen(QPen(light, 1.5));
    painter.drawLine(pointAt(-incidence_, 1), pointAt(0, 0));
    painter.setBrush(light);
    painter.drawEllipse(pointAt(-incidence_, 1), 4, 4);
    painter.setPen(QPen(light.darker(150), 1, Qt::DashLine));
    painter.drawLine(pointAt(0, 0), pointAt(incidence_, 1));
    // Where the three curves lie on one another, they add up to white.
    painter.setCompositionMode(QPainter::CompositionMode_Plus);
    for (int channel = 0; channel < 3; ++channel) {
        QPolygonF curve{pointAt(0, 0)};
        for (std::size_t step = 0; step < values_.size(); ++step)
            curve << pointAt(180.0 * step / (values_.size() - 1) - 90, shareOf(values_[step][channel]));
        QColor color = std::array{QColor(200, 10, 10), QColor(10, 170, 10), QColor(10, 50, 220)}[channel];
        painter.setPen(QPen(color, 1.6));
        color.setAlpha(45);
        painter.setBrush(color);
        painter.drawPolygon(curve);
    }
}

} // namespace raystage
