#include "gui/properties/number_box.h"

#include "gui/common/plain_text.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>

#include <algorithm>
#include <cmath>

namespace raystage {

NumberBox::NumberBox(const Property& property, std::function<double()> lengthStep)
    : property_(property), lengthStep_(std::move(lengthStep)) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setAccelerated(true);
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
    QString typed = text().trimmed();
    if (typed.endsWith(toQt(property_.unit)))
        typed.chop(toQt(property_.unit).size());
    bool isNumber = false;
    const double number = typed.replace(',', '.').toDouble(&isNumber);
    stepping_.reset();
    if (isNumber && std::isfinite(number))
        propose(property_.type == Type::Integer ? std::round(number) : number);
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

void NumberBox::stepBy(int steps) {
    takeTypedText();
    if (!value_)
        return;
    if (!stepping_)
        stepping_ = {*value_, stepSizeAt(*value_), 0};
    const int count = stepping_->count += steps;
    const double reached = stepping_->origin + count * stepping_->size;
    // Rounding far below the step takes away binary noise, so that 0.1 + 0.2 is saved as 0.3.
    const int decimals = std::max(0, 6 - static_cast<int>(std::floor(std::log10(stepping_->size))));
    const double value = count == 0 ? stepping_->origin : QString::number(reached, 'f', decimals).toDouble();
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
    // After the click has placed its cursor, so that typing replaces the number.
    if (event->reason() == Qt::MouseFocusReason)
        QTimer::singleShot(0, lineEdit(), &QLineEdit::selectAll);
}

QSize NumberBox::sizeHint() const {
    return {fontMetrics().horizontalAdvance("-0.0000"), lineEdit()->sizeHint().height() + 2};
}

} // namespace raystage
