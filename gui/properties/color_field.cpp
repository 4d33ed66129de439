#include "gui/properties/fields.h"

#include "gui/common/translations.h"
#include "gui/properties/quantity.h"
#include "scenegraph/schema/srgb.h"

#include <QColorDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>
#include <glm/common.hpp>

#include <algorithm>

namespace raystage {
namespace {

/// A colour that is brighter than white is picked as its hue, and keeps this factor.
double brightnessOf(glm::dvec3 linear) {
    return std::max({1.0, linear.r, linear.g, linear.b});
}

QColor toScreen(glm::dvec3 linear) {
    const auto encoded = [&](double channel) { return qRound(255 * encodeSrgb(channel / brightnessOf(linear))); };
    return {encoded(linear.r), encoded(linear.g), encoded(linear.b)};
}

glm::dvec3 toLinear(const QColor& color) {
    return {decodeSrgb(color.red() / 255.0), decodeSrgb(color.green() / 255.0), decodeSrgb(color.blue() / 255.0)};
}

/// The scene follows the picker, and goes back if it is cancelled.
void pickColor(const SharedFieldBinding& binding, QWidget* parent) {
    const std::vector<const Value*> values = binding->values();
    if (values.empty())
        return;
    const glm::dvec3 first = std::get<glm::dvec3>(*values.front());
    auto* dialog = new QColorDialog(toScreen(first), parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(schemaLabel(binding->property().key));
    binding->endGesture();
    QObject::connect(dialog, &QColorDialog::currentColorChanged, parent, [binding, first](const QColor& color) {
        // Eight bits cannot hold the value, so the colour that it began with stands for it exactly.
        const bool isFirst = color.rgb() == toScreen(first).rgb();
        const Property& property = binding->property();
        binding->set(isFirst ? first : clamp(toLinear(color) * brightnessOf(first), property.minimum, property.maximum),
                     Step::Continuous);
    });
    QObject::connect(dialog, &QDialog::accepted, parent, [binding] { binding->endGesture(); });
    QObject::connect(dialog, &QDialog::rejected, parent, [binding] { binding->cancelGesture(); });
    // Beside the button, since in the middle of the window it would hide what it changes.
    QRect place(QPoint(), dialog->sizeHint());
    const QRect room = parent->screen()->availableGeometry().adjusted(8, 8, -8, -40);
    place.moveTopLeft(parent->mapToGlobal(parent->rect().bottomLeft()));
    place.moveBottomRight({std::min(place.right(), room.right()), std::min(place.bottom(), room.bottom())});
    dialog->move(place.topLeft());
    dialog->open();
}

/// "#ff8800", or "#ff8800 × 4" for a colour that is brighter than white.
QString hexOf(glm::dvec3 linear) {
    const QString hex = toScreen(linear).name();
    return brightnessOf(linear) > 1 ? hex + QString(" × %1").arg(brightnessOf(linear), 0, 'g', 3) : hex;
}

/// The reverse, which also takes three digits, no hash, and the names that CSS has.
std::optional<glm::dvec3> parseHex(const QString& text) {
    static const QRegularExpression pattern(R"(^\s*#?(\w+)\s*(?:[×*](.+))?$)");
    const QRegularExpressionMatch match = pattern.match(text);
    const QString word = match.captured(1);
    const bool isHex = (word.size() == 3 || word.size() == 6) && QColor::isValidColorName("#" + word);
    const QColor color = QColor::fromString(isHex ? "#" + word : word);
    const std::optional<double> factor = match.hasCaptured(2) ? parseQuantity(match.captured(2), {}) : 1.0;
    return color.isValid() && factor ? std::optional(toLinear(color) * *factor) : std::nullopt;
}

void showColor(const FieldBinding& binding, QPushButton& button, QLineEdit& hex) {
    const Value* value = binding.commonValue();
    const glm::dvec3 linear = value ? std::get<glm::dvec3>(*value) : glm::dvec3(0);
    QPixmap swatch(button.iconSize() * button.devicePixelRatio());
    swatch.fill(value ? toScreen(linear) : Qt::transparent);
    button.setIcon(swatch);
    button.setToolTip(value ? QObject::tr("Linear: %1, %2, %3").arg(linear.r).arg(linear.g).arg(linear.b) : QString());
    if (!hex.isModified())
        hex.setText(value ? hexOf(linear) : QString());
}

} // namespace

Field makeColorField(const SharedFieldBinding& binding) {
    auto* button = new QPushButton;
    button->setObjectName(binding->widgetName());
    button->setIconSize({48, 14});
    button->setFixedWidth(60);
    auto* hex = new QLineEdit;
    hex->setObjectName(button->objectName() + ".hex");
    hex->setPlaceholderText(QObject::tr("mixed"));
    hex->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(button, &QPushButton::clicked, button, [binding, button] { pickColor(binding, button); });
    QObject::connect(hex, &QLineEdit::editingFinished, hex, [binding, button, hex] {
        if (!hex->isModified())
            return;
        hex->setModified(false);
        const Value* old = binding->commonValue();
        const Property& property = binding->property();
        if (const auto typed = parseHex(hex->text());
            typed && !(old && hexOf(*typed) == hexOf(std::get<glm::dvec3>(*old))))
            binding->set(clamp(*typed, property.minimum, property.maximum));
        showColor(*binding, *button, *hex);
    });
    return {inOneRow({button, hex}), [binding, button, hex] { showColor(*binding, *button, *hex); }};
}

} // namespace raystage
