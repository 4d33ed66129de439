#include "gui/properties/fields.h"

#include "gui/common/plain_text.h"
#include "render/image/view_transform.h"

#include <QComboBox>
#include <QtConcurrentRun>

namespace raystage {
namespace {

/// None if the config cannot be read, which the viewport reports.
QStringList readViews() {
    QStringList names;
    try {
        for (const std::string& view : ocioViews())
            names << toQt(view);
    } catch (const std::exception&) {
        return {};
    }
    return names;
}

} // namespace

Field makeOcioViewField(const SharedBinding& binding) {
    QComboBox* box = makeComboBox(toQt(binding->property().key));
    box->addItem(QObject::tr("Default"), QString(""));
    const auto offer = [box](const QString& view) {
        if (box->findData(view) < 0)
            box->addItem(view, view);
        return box->findData(view);
    };
    QtConcurrent::run(readViews).then(box, [offer](const QStringList& views) {
        for (const QString& view : views)
            offer(view);
    });
    QObject::connect(box, &QComboBox::activated, box,
                     [binding, box] { binding->set(box->currentData().toString().toStdString()); });
    return {box, [binding, box, offer] {
                const Value* value = binding->commonValue();
                box->setCurrentIndex(value ? offer(toQt(std::get<std::string>(*value))) : -1);
            }};
}

} // namespace raystage
