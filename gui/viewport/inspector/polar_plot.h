#pragma once

#include <QWidget>
#include <glm/vec3.hpp>

namespace raystage {

/// Draws how much light leaves a surface in each direction, as a curve for red, green and blue.
class PolarPlot : public QWidget {
    Q_OBJECT
public:
    /// `values` are at even steps from the left horizon to the right one. The light comes from the left.
    void setSlice(std::vector<glm::dvec3> values, double incidence);
    const std::vector<glm::dvec3>& values() const { return values_; }
    /// A highlight can be a thousand times as strong as the matte part, which a linear plot would shrink to a dot.
    void setLogarithmic(bool isLogarithmic);

    QSize sizeHint() const override { return {280, 190}; }
    QSize minimumSizeHint() const override { return {160, 120}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return width / 2 + 40; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QPointF pointAt(double degrees, double share) const;
    double shareOf(double value) const;
    void paintScale(QPainter& painter) const;

    std::vector<glm::dvec3> values_;
    double incidence_ = 0, rim_ = 1;
    bool isLogarithmic_ = false;
};

} // namespace raystage
