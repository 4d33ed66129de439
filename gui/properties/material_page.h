#pragma once

#include "gui/properties/material_slots.h"
#include "gui/properties/property_form.h"

namespace raystage {

/// The material slots of the selection, and the properties of the material in the chosen one.
class MaterialPage : public QWidget {
    Q_OBJECT
public:
    MaterialPage(Document& document, const std::function<double()>& lengthStep);

    void refresh();
    void clear();

private:
    bool areListsCurrent() const;
    void showGroups(std::vector<SlotGroup> groups);
    void showMaterial();
    void listSlots();
    void assign(const QString& stepName, const std::function<Edits(const Scene&, const SlotGroup&)>& plan);

    Document& document_;
    std::optional<std::pair<Scene, std::vector<Id>>> listedFor_; ///< a scene and its selection
    std::vector<SlotGroup> groups_;
    SlotGroup::Slot current_{}; ///< names the chosen group, also after the groups have been dealt anew
    QWidget* chooser_;
    QComboBox* slotBox_;
    QComboBox* materialBox_;
    PropertyForm* form_;
    JobQueue lister_;
};

} // namespace raystage
