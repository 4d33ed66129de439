#include "gui/library/material_commands.h"

#include "gui/common/plain_text.h"
#include "gui/document/arranging.h"
#include "gui/document/commands.h"
#include "gui/properties/material_slots.h"

#include <QCoreApplication>

namespace raystage {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(MaterialCommands)
};

SlotGroup slotsOf(const Scene& scene, const Recipients& recipients) {
    SlotGroup all{Id::None};
    if (recipients.slot && scene.find(recipients.nodes.front()))
        all.members.push_back({recipients.nodes.front(), *recipients.slot});
    else
        for (const SlotGroup& group : slotGroupsOf(scene, recipients.nodes))
            all.members.insert(all.members.end(), group.members.begin(), group.members.end());
    return all;
}

Edits planMaterial(const Scene& scene, const Preset& preset, const Recipients& recipients) {
    const SlotGroup group = slotsOf(scene, recipients);
    if (!recipients.nodes.empty() && group.members.empty())
        return {};
    std::vector<Id> shapes = recipients.replaced.empty() ? std::vector<Id>() : usersOf(scene, recipients.replaced);
    for (const SlotGroup::Slot& slot : group.members)
        if (shapes.empty() || shapes.back() != slot.shape)
            shapes.push_back(slot.shape);
    auto [material, edits] =
        scene.find(preset.entity.id) ? PlacedMaterial{preset.entity.id} : placeMaterial(scene, preset, shapes);
    append(edits, recipients.replaced.empty() ? assignMaterial(scene, group, material)
                                              : replaceEverywhere(scene, recipients.replaced, material));
    return edits;
}

std::size_t materialCountOf(const Scene& scene) {
    return scene.all(Kind::Material).size();
}

} // namespace

Preset presetOf(const Entity& material) {
    return {displayName(material).toStdString(), {}, material};
}

void applyMaterial(Document& document, const Preset& preset, const Recipients& recipients) {
    QString step = recipients.nodes.empty() ? Text::tr("Add Material") : Text::tr("Assign Material");
    if (!recipients.replaced.empty())
        step = Text::tr("Replace Everywhere");
    document.applyInBackground(
        step, [preset, recipients](const Scene& scene) { return planMaterial(scene, preset, recipients); },
        [](const Scene&) {});
}

void applyToSelection(Document& document, const Preset& preset) {
    document.inTurn([&document, preset] {
        if (document.selection().empty())
            emit document.announced(Text::tr("Select an object first, or drag “%1” onto one").arg(toQt(preset.name)));
        else
            applyMaterial(document, preset, {document.selection()});
    });
}

void applyEnvironment(Document& document, const Preset& preset) {
    document.applyInTurn(Text::tr("Set Environment"), lightWith(preset.entity));
}

void makeUniqueInSelection(Document& document, const MaterialSet& materials) {
    if (document.jobs().mustWait())
        return document.inTurn([&document, materials] { makeUniqueInSelection(document, materials); });
    const auto plan = [materials, selection = document.selection()](const Scene& scene) {
        std::vector<Id> users;
        for (const Entity* node : withDescendants(scene, selection))
            users.push_back(node->id);
        return makeUnique(scene, materials, users);
    };
    document.applyInBackground(Text::tr("Make Unique"), plan, [&document](const Scene& before) {
        const std::size_t copies = materialCountOf(document.scene()) - materialCountOf(before);
        emit document.announced(
            copies == 0
                ? Text::tr("No selected object shares this material. Select those that should get their own copy.")
                : Text::tr("Copies made: %1").arg(copies));
    });
}

void selectUsers(Document& document, const MaterialSet& materials) {
    reselect(document, [materials](const Scene& scene, const auto&) { return usersOf(scene, materials); });
}

void removeUnused(Document& document) {
    document.applyInBackground(
        Text::tr("Remove Unused Materials"), removeUnusedMaterials, [&document](const Scene& before) {
            emit document.announced(Text::tr("Unused materials removed: %1")
                                        .arg(materialCountOf(before) - materialCountOf(document.scene())));
        });
}

} // namespace raystage
