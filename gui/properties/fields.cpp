#include "gui/properties/fields.h"

#include "gui/common/plain_text.h"
#include "gui/common/translations.h"
#include "gui/files/model_dialog.h"
#include "scenegraph/schema/model_record.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <algorithm>

namespace raystage {
namespace {

Field makeToggleField(const SharedFieldBinding& binding) {
    auto* box = new QCheckBox;
    box->setObjectName(binding->widgetName());
    QObject::connect(box, &QCheckBox::clicked, box, [binding](bool isOn) { binding->set(isOn); });
    return {
        box, [binding, box] {
            const Value* value = binding->commonValue();
            box->setTristate(!value);
            box->setCheckState(!value ? Qt::PartiallyChecked : std::get<bool>(*value) ? Qt::Checked : Qt::Unchecked);
        }};
}

Field makeTextField(const SharedFieldBinding& binding) {
    auto* line = new QLineEdit;
    line->setObjectName(binding->widgetName());
    QObject::connect(line, &QLineEdit::editingFinished, line, [binding, line] {
        if (!line->isModified())
            return;
        line->setModified(false);
        binding->set(line->text().toStdString());
    });
    return {line, [binding, line] {
                const Value* value = binding->commonValue();
                line->setPlaceholderText(value ? "" : QObject::tr("mixed"));
                if (!line->isModified()) {
                    line->setText(value ? toQt(std::get<std::string>(*value)) : "");
                    line->setCursorPosition(0);
                }
            }};
}

Field makeChoiceField(const SharedFieldBinding& binding) {
    QComboBox* box = makeComboBox(binding->widgetName());
    for (const std::string_view choice : binding->property().choices)
        box->addItem(schemaLabel(choice));
    QObject::connect(box, &QComboBox::activated, box, [binding](int index) { binding->set(index); });
    return {box, [binding, box] {
                const Value* value = binding->commonValue();
                box->setCurrentIndex(value ? std::get<int>(*value) : -1);
            }};
}

Field makeReferenceField(const SharedBinding& binding) {
    QComboBox* box = makeComboBox(binding->widgetName());
    QObject::connect(box, &QComboBox::activated, box, [binding, box] { binding->set(chosenEntity(*box)); });
    return {box, [binding, box] {
                const Value* value = binding->commonValue();
                listEntities(*box, binding->scene(), binding->property().target, QObject::tr("Automatic"),
                             value ? std::optional(std::get<Id>(*value)) : std::nullopt);
            }};
}

Field makeMeshField(const SharedBinding& binding) {
    QLabel* label = makePlainLabel(binding->widgetName());
    return {label, [binding, label] {
                const bool isMissing = std::ranges::any_of(binding->values(), [](const Value* value) {
                    return !std::get<Mesh>(*value).missingFile().empty();
                });
                label->setText(isMissing ? QObject::tr("Its file is missing")
                                         : QObject::tr("%L1 triangles").arg(binding->survey().triangles));
            }};
}

Field makeSourceField(const SharedBinding& binding) {
    auto* button = new QPushButton;
    button->setObjectName(binding->widgetName());
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(button, &QPushButton::clicked, button, [binding, button] {
        QWidget* top = button;
        while (top->parentWidget()) // past a dock that floats
            top = top->parentWidget();
        showModelDialog(top, binding->document());
    });
    return {button, [binding, button] {
                const Value* value = binding->commonValue();
                const QString name =
                    value ? toQt(std::get<ModelLink>(*value)->file.filename().string()) : QObject::tr("mixed");
                button->setText(withoutMnemonics(button->fontMetrics().elidedText(
                    name, Qt::ElideMiddle, 22 * button->fontMetrics().averageCharWidth())));
            }};
}

} // namespace

Field makePlainField(const SharedFieldBinding& binding, const std::function<double()>& lengthStep) {
    switch (binding->property().type) {
    case Type::Toggle:
        return makeToggleField(binding);
    case Type::Color:
        return makeColorField(binding);
    case Type::Text:
        return makeTextField(binding);
    case Type::Choice:
        return makeChoiceField(binding);
    default:
        return makeNumberField(binding, lengthStep);
    }
}

Field makeField(const SharedBinding& binding, const std::function<double()>& lengthStep) {
    if (&binding->property() == &keys::render::ocioView)
        return makeOcioViewField(binding);
    switch (binding->property().type) {
    case Type::Reference:
        return makeReferenceField(binding);
    case Type::Mesh:
        return makeMeshField(binding);
    case Type::Source:
        return makeSourceField(binding);
    case Type::Image:
        return makeImageField(binding);
    default:
        return makePlainField(binding, lengthStep);
    }
}

QWidget* inOneRow(const QWidgetList& widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return row;
}

QComboBox* makeComboBox(const QString& objectName) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setPlaceholderText(QObject::tr("mixed"));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return box;
}

void listEntities(QComboBox& box, const Scene& scene, Kind kind, const QString& noneText, std::optional<Id> chosen) {
    const std::vector<const Entity*> entities = scene.all(kind);
    QStringList names{noneText};
    QVariantList ids{0u};
    for (const Entity* entity : entities) {
        names << displayName(*entity);
        ids << static_cast<uint>(entity->id);
    }
    bool isListed = box.count() == names.size();
    for (int item = 0; isListed && item < box.count(); ++item)
        isListed = box.itemText(item) == names[item] && box.itemData(item) == ids[item];
    if (!isListed) {
        box.clear();
        for (int item = 0; item < names.size(); ++item)
            box.addItem(names[item], ids[item]);
    }
    box.setCurrentIndex(chosen ? std::max(box.findData(static_cast<uint>(*chosen)), 0) : -1);
}

Id chosenEntity(const QComboBox& box) {
    return static_cast<Id>(box.currentData().toUInt());
}

} // namespace raystage
