#include "gui/properties/fields.h"

#include "gui/common/plain_text.h"
#include "scenegraph/schema/srgb.h"

#include <QColorDialog>
#include <QPushButton>
#include <QScreen>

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
void pickColor(const SharedBinding& binding, QWidget* parent) {
    const std::vector<const Value*> values = binding->values();
    if (values.empty())
        return;
    const glm::dvec3 first = std::get<glm::dvec3>(*values.front());
    auto* dialog = new QColorDialog(toScreen(first), parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(toQt(labelOf(binding->property().key)));
    binding->endGesture();
    QObject::connect(dialog, &QColorDialog::currentColorChanged, parent, [binding, first](const QColor& color) {
        // Eight bits cannot hold the value, so the colour that it began with stands for it exactly.
        const bool isFirst = color.rgb() == toScreen(first).rgb();
        binding->set(isFirst ? first : toLinear(color) * brightnessOf(first), Step::Continuous);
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

} // namespace

Field makeColorField(const SharedBinding& binding) {
    auto* button = new QPushButton;
    button->setObjectName(toQt(binding->property().key));
    button->setIconSize({56, 14});
    QObject::connect(button, &QPushButton::clicked, button, [binding, button] { pickColor(binding, button); });
    return {button, [binding, button] {
                const Value* value = binding->commonValue();
                const glm::dvec3 linear = value ? std::get<glm::dvec3>(*value) : glm::dvec3(0);
                QPixmap swatch(button->iconSize());
                swatch.fill(toScreen(linear));
                button->setIcon(value ? swatch : QIcon());
                QString text = value ? toScreen(linear).name() : QObject::tr("mixed");
                if (brightnessOf(linear) > 1)
                    text += QString(" × %1").arg(brightnessOf(linear), 0, 'g', 3);
                button->setText(text);
                button->setToolTip(value ? QObject::tr("Linear: %1, %2, %3").arg(linear.r).arg(linear.g).arg(linear.b)
                                         : QString());
            }};
}

} // namespace raystage
