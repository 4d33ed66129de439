#include "gui/plugins/option_fields.h"

#include "gui/common/plain_text.h"
#include "gui/common/translations.h"
#include "gui/properties/number_box.h"
#include "scenegraph/schema/srgb.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>
#include <glm/common.hpp>

#include <cmath>
#include <span>

namespace raystage {
namespace {

QString widgetName(const OptionBinding& binding) {
    return "option." + toQt(binding.property.key);
}

void choose(const OptionBinding& binding, const Value& value) {
    binding.set(value);
    binding.endGesture();
}

/// Empty for a whole number.
std::span<double> componentsOf(Value& value) {
    if (auto* vector = std::get_if<glm::dvec3>(&value))
        return {&vector->x, 3};
    if (auto* pair = std::get_if<glm::dvec2>(&value))
        return {&pair->x, 2};
    return {std::get_if<double>(&value), std::holds_alternative<double>(value) ? 1u : 0u};
}

double numberIn(Value value, int axis) {
    return std::holds_alternative<int>(value) ? std::get<int>(value) : componentsOf(value)[axis];
}

NumberBox* makeNumberBox(const OptionBinding& binding, int axis) {
    const auto lengthStep = [binding, axis] {
        const double length = std::abs(numberIn(binding.value(), axis));
        return length == 0 ? 0.1 : std::pow(10, std::round(std::log10(length / 20)));
    };
    auto* box = new NumberBox(binding.property, lengthStep);
    QObject::connect(box, &NumberBox::edited, box, [binding, axis](double number) {
        Value value = binding.value();
        if (std::holds_alternative<int>(value))
            value = int(number);
        else
            componentsOf(value)[axis] = number;
        binding.set(value);
    });
    QObject::connect(box, &NumberBox::gestureEnded, box, binding.endGesture);
    QObject::connect(box, &NumberBox::gestureCancelled, box, binding.cancelGesture);
    return box;
}

QWidget* makeColorButton(const OptionBinding& binding) {
    auto* button = new QToolButton;
    button->setText("…");
    button->setObjectName(widgetName(binding) + ".pick");
    QObject::connect(button, &QToolButton::clicked, button, [binding, button] {
        const glm::dvec3 now = min(std::get<glm::dvec3>(binding.value()), 1.0);
        auto* dialog =
            new QColorDialog(QColor::fromRgbF(encodeSrgb(now.r), encodeSrgb(now.g), encodeSrgb(now.b)), button);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QColorDialog::colorSelected, button, [binding](const QColor& color) {
            const glm::dvec3 linear(decodeSrgb(color.redF()), decodeSrgb(color.greenF()), decodeSrgb(color.blueF()));
            choose(binding, clamp(linear, binding.property.minimum, binding.property.maximum));
        });
        dialog->open();
    });
    return button;
}

Field makeNumbers(const OptionBinding& binding) {
    Value example = binding.property.defaultValue;
    const int size = std::max(int(componentsOf(example).size()), 1);
    std::vector<NumberBox*> boxes;
    for (int axis = 0; axis < size; ++axis) {
        NumberBox* box = boxes.emplace_back(makeNumberBox(binding, axis));
        box->setObjectName(widgetName(binding) + (size == 1 ? QString() : QString(".") + "xyz"[axis]));
        box->setButtonSymbols(size == 3 ? NumberBox::NoButtons : NumberBox::UpDownArrows);
    }
    QWidgetList widgets(boxes.begin(), boxes.end());
    if (binding.property.type == Type::Color)
        widgets << makeColorButton(binding);
    return {inOneRow(widgets), [binding, boxes] {
                for (int axis = 0; axis < std::ssize(boxes); ++axis)
                    boxes[axis]->showValue(numberIn(binding.value(), axis));
            }};
}

Field makeToggle(const OptionBinding& binding) {
    auto* box = new QCheckBox;
    box->setObjectName(widgetName(binding));
    QObject::connect(box, &QCheckBox::clicked, box, [binding](bool isOn) { choose(binding, isOn); });
    return {box, [binding, box] { box->setChecked(std::get<bool>(binding.value())); }};
}

Field makeText(const OptionBinding& binding) {
    auto* line = new QLineEdit;
    line->setObjectName(widgetName(binding));
    QObject::connect(line, &QLineEdit::editingFinished, line, [binding, line] {
        line->setModified(false);
        choose(binding, line->text().toStdString());
    });
    return {line, [binding, line] {
                if (!line->isModified())
                    line->setText(toQt(std::get<std::string>(binding.value())));
            }};
}

Field makeChoice(const OptionBinding& binding) {
    QComboBox* box = makeComboBox(widgetName(binding));
    for (const std::string_view choice : binding.property.choices)
        box->addItem(schemaLabel(choice));
    QObject::connect(box, &QComboBox::activated, box, [binding](int index) { choose(binding, index); });
    return {box, [binding, box] { box->setCurrentIndex(std::get<int>(binding.value())); }};
}

} // namespace

Field makeOptionField(const OptionBinding& binding) {
    switch (binding.property.type) {
    case Type::Toggle:
        return makeToggle(binding);
    case Type::Text:
        return makeText(binding);
    case Type::Choice:
        return makeChoice(binding);
    default:
        return makeNumbers(binding);
    }
}

} // namespace raystage
