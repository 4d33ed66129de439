#include "gui/output/setting_box.h"

#include "gui/common/actions.h"
#include "gui/properties/binding.h"
#include "gui/properties/number_box.h"

namespace raystage {

QWidget* makeSettingBox(Document& document, const Property& property, const QString& objectName) {
    const auto binding =
        std::make_shared<Binding>(document, property, std::make_shared<Targets>(std::vector{Id::Render}));
    const bool isWhole = property.type == Type::Integer;
    auto* box = new NumberBox(property, [] { return 1.0; });
    box->setObjectName(objectName);
    QObject::connect(box, &NumberBox::edited, box, [binding, isWhole](double number) {
        binding->set(isWhole ? Value(int(number)) : Value(number), Step::Continuous);
    });
    QObject::connect(box, &NumberBox::gestureEnded, box, [binding] { binding->endGesture(); });
    QObject::connect(box, &NumberBox::gestureCancelled, box, [binding] { binding->cancelGesture(); });
    keepUpToDate(box, document, &Document::sceneChanged, [box, isWhole, &document, &property] {
        const Value& value = document.scene().render().value(property);
        box->showValue(isWhole ? std::get<int>(value) : std::get<double>(value));
    });
    return box;
}

} // namespace raystage
