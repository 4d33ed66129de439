#include "gui/properties/number_box.h"

#include "gui/common/plain_text.h"
#include "gui/properties/quantity.h"

#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <cmath>

namespace raystage {

NumberBox::NumberBox(const Property& property, std::function<double()> lengthStep)
    : property_(property), lengthStep_(std::move(lengthStep)) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setButtonSymbols(NoButtons);
    // A press must not give it the focus, as it may be the start of a drag.
    setFocusPolicy(Qt::TabFocus);
    lineEdit()->setCursor(Qt::SizeHorCursor);
    lineEdit()->installEventFilter(this);
    installEventFilter(this);
    lineEdit()->setPlaceholderText(tr("mixed"));
    connect(this, &QAbstractSpinBox::editingFinished, this, [this] {
        takeTypedText();
        stepping_.reset();
        emit gestureEnded();
    });
}

void NumberBox::showValue(std::optional<double> value) {
    if (value == value_)
        return;
    value_ = value;
    stepping_.reset();
    showText();
}

void NumberBox::showText() {
    QString text;
    if (value_) {
        // Whole digits are all shown, and decimals only while there is room.
        const int wholeDigits = static_cast<int>(std::log10(std::max(std::abs(*value_), 1.0))) + 1;
        text = QString::number(*value_ + 0.0, 'g', std::max(wholeDigits, std::abs(*value_) < 1 ? 4 : 5));
        if (text.contains("e-0")) // down to nanometres, noughts read better than an exponent
            text = QString::number(text.toDouble(), 'f', QLocale::FloatingPointShortest);
        if (!property_.unit.empty())
            text += (property_.unit == "°" ? "" : " ") + toQt(property_.unit);
    }
    lineEdit()->setText(text);
    lineEdit()->setCursorPosition(0);
    update();
}

void NumberBox::takeTypedText() {
    if (!lineEdit()->isModified())
        return;
    stepping_.reset();
    if (const std::optional<double> number = parseQuantity(text(), property_.unit))
        propose(property_.type == Type::Integer ? std::round(*number) : *number);
    showText();
}

void NumberBox::propose(double value) {
    value = std::clamp(value, property_.minimum, property_.maximum);
    if (value == value_)
        return;
    value_ = value;
    showText();
    emit edited(value);
}

double NumberBox::stepSizeAt(double value) const {
    if (property_.type == Type::Integer || property_.unit == "°")
        return 1;
    if (property_.unit == "m")
        return lengthStep_();
    if (property_.maximum <= 1)
        return 0.01;
    return value == 0 ? 0.1 : std::pow(10, std::floor(std::log10(std::abs(value))) - 1);
}

double NumberBox::tidied(double value, double stepSize) {
    return QString::number(value, 'f', std::max(0, 6 - static_cast<int>(std::floor(std::log10(stepSize))))).toDouble();
}

void NumberBox::stepBy(int steps) {
    takeTypedText();
    if (!value_)
        return;
    if (!stepping_)
        stepping_ = {*value_, stepSizeAt(*value_), 0};
    const int count = stepping_->count += steps;
    const double reached = stepping_->origin + count * stepping_->size;
    const double value = count == 0 ? stepping_->origin : tidied(reached, stepping_->size);
    if (value < property_.minimum || value > property_.maximum)
        stepping_.reset();
    propose(value);
}

QAbstractSpinBox::StepEnabled NumberBox::stepEnabled() const {
    StepEnabled enabled;
    enabled.setFlag(StepUpEnabled, value_ && *value_ < property_.maximum);
    enabled.setFlag(StepDownEnabled, value_ && *value_ > property_.minimum);
    return enabled;
}

void NumberBox::keyPressEvent(QKeyEvent* event) {
    // On these keys the base class forgets that anything was typed before it reports the end of editing.
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        takeTypedText();
    if (event->key() == Qt::Key_Escape)
        showText();
    else
        QAbstractSpinBox::keyPressEvent(event);
}

void NumberBox::focusInEvent(QFocusEvent* event) {
    QAbstractSpinBox::focusInEvent(event);
    lineEdit()->setCursor(Qt::IBeamCursor);
}

void NumberBox::focusOutEvent(QFocusEvent* event) {
    scrub_.reset();
    QAbstractSpinBox::focusOutEvent(event);
    lineEdit()->setCursor(Qt::SizeHorCursor);
}

QSize NumberBox::sizeHint() const {
    return {fontMetrics().horizontalAdvance("-0.0000"), lineEdit()->sizeHint().height() + 2};
}

} // namespace raystage
