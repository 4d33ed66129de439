#pragma once

#include "gui/properties/binding.h"

#include <QWidget>

class QComboBox;

namespace raystage {

/// The widgets for one property.
struct Field {
    QWidget* widget;
    std::function<void()> refresh; ///< shows the current values, and never changes them
};

/// Widgets share their binding, as they may still report an edit while their form is being taken down.
using SharedBinding = std::shared_ptr<Binding>;
using SharedFieldBinding = std::shared_ptr<FieldBinding>;

/// Picks the widgets by the property's type. The main one is named after the property's key.
Field makeField(const SharedBinding& binding, const std::function<double()>& lengthStep);
/// The same for the types that need no scene: toggles, numbers, colours, text and choices.
Field makePlainField(const SharedFieldBinding& binding, const std::function<double()>& lengthStep);

Field makeNumberField(const SharedFieldBinding& binding, const std::function<double()>& lengthStep);
Field makeColorField(const SharedFieldBinding& binding);
Field makeImageField(const SharedBinding& binding);
Field makeOcioViewField(const SharedBinding& binding);
/// Stands beside an input for as long as it has no map, in place of a whole row.
QWidget* makeAddMapButton(const SharedBinding& binding);

/// Lays widgets side by side with no margin.
QWidget* inOneRow(const QWidgetList& widgets);

/// A combo box that long names cannot widen.
QComboBox* makeComboBox(const QString& objectName);

/// Lists the entities of a kind after an item for none, with their IDs as data. No `chosen` shows as mixed.
void listEntities(QComboBox& box, const Scene& scene, Kind kind, const QString& noneText, std::optional<Id> chosen);
Id chosenEntity(const QComboBox& box);

} // namespace raystage
