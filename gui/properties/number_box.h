#pragma once

#include "scenegraph/schema/property.h"

#include <QAbstractSpinBox>

#include <optional>

namespace raystage {

/// A spin box that keeps its value exactly, whatever it shows, and reports only what the user changes.
/// QDoubleSpinBox would round to a fixed number of decimals, which suits neither a ring nor a city.
class NumberBox : public QAbstractSpinBox {
    Q_OBJECT
public:
    /// `lengthStep` gives the metres that one step should be at the scale that the user is working on.
    NumberBox(const Property& property, std::function<double()> lengthStep);

    /// None stands for several different values.
    void showValue(std::optional<double> value);
    std::optional<double> value() const { return value_; }

    void stepBy(int steps) override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void edited(double value);
    void gestureEnded();

protected:
    StepEnabled stepEnabled() const override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    /// Steps count from where they began, so that as many down as up end exactly there.
    struct Stepping {
        double origin, size;
        int count;
    };

    double stepSizeAt(double value) const;
    void takeTypedText();
    void propose(double value);
    void showText();

    const Property& property_;
    std::function<double()> lengthStep_;
    std::optional<double> value_;
    std::optional<Stepping> stepping_;
};

} // namespace raystage
