#include "gui/properties/fields.h"

#include "gui/properties/number_box.h"

#include <QSlider>

#include <algorithm>

namespace raystage {
namespace {

double componentOf(const Value& value, int axis) {
    if (const auto* vector = std::get_if<glm::dvec3>(&value))
        return (*vector)[axis];
    if (const auto* pair = std::get_if<glm::dvec2>(&value))
        return (*pair)[axis];
    return std::holds_alternative<int>(value) ? std::get<int>(value) : std::get<double>(value);
}

Value withComponent(Value value, int axis, double number) {
    if (auto* vector = std::get_if<glm::dvec3>(&value))
        (*vector)[axis] = number;
    else if (auto* pair = std::get_if<glm::dvec2>(&value))
        (*pair)[axis] = number;
    else if (std::holds_alternative<int>(value))
        value = static_cast<int>(number);
    else
        value = number;
    return value;
}

std::optional<double> commonComponent(const std::vector<const Value*>& values, int axis) {
    std::optional<double> common;
    for (const Value* value : values) {
        if (common && *common != componentOf(*value, axis))
            return std::nullopt;
        common = componentOf(*value, axis);
    }
    return common;
}

void connectBox(NumberBox* box, const SharedFieldBinding& binding, int axis) {
    using enum FieldBinding::Basis;
    QObject::connect(box, &NumberBox::edited, box, [binding, axis](double number) {
        binding->change([=](const Value& value) { return withComponent(value, axis, number); }, Step::Continuous,
                        Present);
    });
    // Shifts count from the start of the drag, so that a later one can replace an earlier one.
    const auto shifted = std::make_shared<std::optional<double>>();
    QObject::connect(box, &NumberBox::shifted, box, [binding, axis, shifted](double amount) {
        if (!*shifted)
            binding->endGesture();
        *shifted = shifted->value_or(0) + amount;
        const auto shift = [axis, total = **shifted, &property = binding->property()](const Value& value) {
            return withComponent(value, axis,
                                 std::clamp(componentOf(value, axis) + total, property.minimum, property.maximum));
        };
        binding->change(shift, Step::Continuous, StartOfGesture);
    });
    QObject::connect(box, &NumberBox::gestureEnded, box, [binding, shifted] {
        shifted->reset();
        binding->endGesture();
    });
    QObject::connect(box, &NumberBox::gestureCancelled, box, [binding, shifted] {
        shifted->reset();
        binding->cancelGesture();
    });
}

constexpr int sliderSteps = 100;

QSlider* makeFractionSlider(const SharedFieldBinding& binding) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(binding->widgetName() + ".slider");
    slider->setRange(0, sliderSteps);
    QObject::connect(slider, &QSlider::valueChanged, slider,
                     [binding](int position) { binding->set(double(position) / sliderSteps, Step::Continuous); });
    QObject::connect(slider, &QSlider::sliderPressed, slider, [binding] { binding->endGesture(); });
    QObject::connect(slider, &QSlider::sliderReleased, slider, [binding] { binding->endGesture(); });
    return slider;
}

} // namespace

Field makeNumberField(const SharedFieldBinding& binding, const std::function<double()>& lengthStep) {
    const Property& property = binding->property();
    const int size = property.type == Type::Vector ? 3 : property.type == Type::Pair ? 2 : 1;
    std::vector<NumberBox*> boxes;
    for (int axis = 0; axis < size; ++axis) {
        auto* box = new NumberBox(property, lengthStep);
        box->setObjectName(binding->widgetName() + (size == 1 ? QString() : QString(".") + "xyz"[axis]));
        connectBox(box, binding, axis);
        boxes.push_back(box);
    }
    QWidgetList widgets(boxes.begin(), boxes.end());
    const bool isFraction = property.type == Type::Number && property.minimum == 0 && property.maximum == 1;
    QSlider* slider = isFraction ? makeFractionSlider(binding) : nullptr;
    if (slider) {
        boxes[0]->setFixedWidth(boxes[0]->sizeHint().width() * 5 / 4);
        widgets.prepend(slider);
    }
    return {inOneRow(widgets), [binding, boxes, slider] {
                const std::vector<const Value*> values = binding->values();
                for (int axis = 0; axis < std::ssize(boxes); ++axis)
                    boxes[axis]->showValue(commonComponent(values, axis));
                if (slider) {
                    const QSignalBlocker silence(slider);
                    slider->setValue(qRound(boxes[0]->value().value_or(0) * sliderSteps));
                }
            }};
}

} // namespace raystage
