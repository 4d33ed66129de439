#pragma once

#include "scenegraph/schema/property.h"

#include <QAbstractSpinBox>

#include <optional>

namespace raystage {

/// A spin box that keeps its value exactly, whatever it shows, and reports only what the user changes.
/// QDoubleSpinBox would round to a fixed number of decimals, which suits neither a ring nor a city.
/// Dragging it sideways changes the value, and a click lets the user type one.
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
    /// A drag asks for this to be added to each of several different values.
    void shifted(double amount);
    void gestureEnded();
    void gestureCancelled();

protected:
    StepEnabled stepEnabled() const override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Steps count from where they began, so that as many down as up end exactly there.
    struct Stepping {
        double origin, size;
        int count;
    };

    /// A press becomes a drag once it has moved far enough.
    struct Scrub {
        std::optional<double> origin;
        double stepSize, lastX;
        double travelled = 0, applied = 0; ///< in the property's unit: by the pointer, and after rounding
        bool isDrag = false;
    };

    bool filterScrubbing(QEvent& event);
    void scrubTo(const QMouseEvent& event);
    void endScrub(bool isCancelled);
    /// Takes away binary noise, so that 0.1 + 0.2 is saved as 0.3.
    static double tidied(double value, double stepSize);
    double stepSizeAt(double value) const;
    void takeTypedText();
    void propose(double value);
    void showText();

    const Property& property_;
    std::function<double()> lengthStep_;
    std::optional<double> value_;
    std::optional<Stepping> stepping_;
    std::optional<Scrub> scrub_;
};

} // namespace raystage
