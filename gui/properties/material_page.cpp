#include "gui/properties/material_page.h"

#include "gui/common/plain_text.h"
#include "gui/document/arranging.h"
#include "gui/properties/field_guard.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>

#include <algorithm>

namespace raystage {

MaterialPage::MaterialPage(Document& document, const std::function<double()>& lengthStep)
    : document_(document), chooser_(new QWidget), slotBox_(makeComboBox("slot")),
      materialBox_(makeComboBox("material")), form_(new PropertyForm(document, lengthStep)) {
    auto* create = new QPushButton(tr("New"));
    create->setObjectName("newMaterial");
    create->setToolTip(tr("Gives the slot a material of its own, starting from a copy of this one"));
    slotBox_->setToolTip(tr("The part of the selection that is changed"));
    materialBox_->setToolTip(tr("Any of the scene's materials. Editing one changes all that use it."));
    guardField(slotBox_);
    guardField(materialBox_);

    auto* choices = new QFormLayout(chooser_);
    choices->setContentsMargins(8, 8, 8, 4);
    choices->setSpacing(4);
    choices->addRow(tr("Slot"), slotBox_);
    choices->addRow(tr("Material"), inOneRow({materialBox_, create}));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(chooser_);
    layout->addWidget(form_);
    chooser_->hide();

    connect(slotBox_, &QComboBox::activated, this, [this](int group) {
        current_ = groups_[group].members.front();
        listedFor_.reset();
        refresh();
    });
    connect(materialBox_, &QComboBox::activated, this, [this] {
        assign(tr("Assign Material"),
               [chosen = chosenEntity(*materialBox_)](const Scene& scene, const SlotGroup& group) {
                   return assignMaterial(scene, group, chosen);
               });
    });
    connect(create, &QPushButton::clicked, this, [this] { assign(tr("New Material"), assignNewMaterial); });
}

void MaterialPage::assign(const QString& stepName, const std::function<Edits(const Scene&, const SlotGroup&)>& plan) {
    if (!groups_.empty())
        arrangeSelection(document_, stepName,
                         [plan, group = groups_[slotBox_->currentIndex()]](const Scene& scene, const auto&) {
                             return Arrangement{plan(scene, group)};
                         });
}

void MaterialPage::clear() {
    lister_.cancel();
    listedFor_.reset();
    groups_.clear();
    chooser_->hide();
    form_->clear();
}

/// Listing costs the size of the selection's branches and the number of materials, which a drag must not.
bool MaterialPage::areListsCurrent() const {
    const auto leavesListsAlone = [](const Scene::Difference& difference) {
        const auto [before, after] = difference;
        return before && after && before->name() == after->name() && before->parent == after->parent &&
               before->get(keys::shape::materials) == after->get(keys::shape::materials) &&
               before->get(keys::shape::mesh) == after->get(keys::shape::mesh);
    };
    if (!listedFor_ || listedFor_->second != document_.selection())
        return false;
    const auto differences = document_.scene().fewDifferencesFrom(listedFor_->first, Document::mostAtOnce);
    return differences && std::ranges::all_of(*differences, leavesListsAlone);
}

void MaterialPage::refresh() {
    // Until the new slots are known, the fields would change those of the old selection.
    if (document_.isLarge() && listedFor_ && listedFor_->second != document_.selection()) {
        lister_.cancel();
        setEnabled(false);
    }
    const bool listsAgain = !areListsCurrent();
    listedFor_ = {document_.scene(), document_.selection()};
    if (!listsAgain)
        return showMaterial();
    const auto list = [listed = *listedFor_](const auto&) { return slotGroupsOf(listed.first, listed.second); };
    if (document_.isLarge())
        lister_.replaceWaiting(list, std::bind_front(&MaterialPage::showGroups, this));
    else
        showGroups(slotGroupsOf(document_.scene(), document_.selection()));
}

void MaterialPage::showGroups(std::vector<SlotGroup> groups) {
    groups_ = std::move(groups);
    setEnabled(true);
    chooser_->setVisible(!groups_.empty());
    if (!groups_.empty()) {
        listSlots();
        listEntities(*materialBox_, document_.scene(), Kind::Material, tr("None"),
                     groups_[slotBox_->currentIndex()].material);
    }
    showMaterial();
}

void MaterialPage::showMaterial() {
    if (groups_.empty())
        return form_->showTargets({}, tr("Select an object to edit its material."));
    const Id material = groups_[slotBox_->currentIndex()].material;
    form_->showTargets(document_.scene().find(material) ? std::vector{material} : std::vector<Id>(),
                       tr("An empty slot is plain grey. Choose a material, or make a new one."));
}

void MaterialPage::listSlots() {
    QStringList names;
    int chosen = 0;
    for (const SlotGroup& group : groups_) {
        const auto isCurrent = [&](const auto& slot) {
            return slot.shape == current_.shape && slot.index == current_.index;
        };
        if (std::ranges::any_of(group.members, isCurrent))
            chosen = static_cast<int>(names.size());
        const Entity* material = document_.scene().find(group.material);
        names << QString("%1: %2").arg(QString::number(names.size() + 1),
                                       material ? displayName(*material) : tr("None"));
    }
    current_ = groups_[chosen].members.front();
    slotBox_->clear();
    slotBox_->addItems(names);
    slotBox_->setCurrentIndex(chosen);
    static_cast<QFormLayout*>(chooser_->layout())->setRowVisible(slotBox_, groups_.size() > 1);
}

} // namespace raystage
