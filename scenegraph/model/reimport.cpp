#include "scenegraph/model/reimport.h"

#include "scenegraph/model/imported_parts.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/overrides.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace raystage {
namespace {

constexpr int none = ImportedPart::none;

bool isTransform(const Property& property) {
    using namespace keys::node;
    return &property == &position || &property == &rotation || &property == &scale || &property == &shear;
}

/// Whether the model has an image at hand that the scene's link no longer finds.
bool mendsImage(const Value& ours, const Value& theirs) {
    const auto* image = std::get_if<ImageSource>(&ours);
    return image && image->isMissing() && !std::get<ImageSource>(theirs).isMissing();
}

/// Slots may have been added, dropped or reordered, so a choice of the user's follows the material that it replaced.
std::vector<Id> mergeSlots(std::vector<Id> base, std::vector<Id> ours, const std::vector<Id>& theirs) {
    base.resize(std::max(base.size(), ours.size()));
    ours.resize(base.size());
    std::vector<Id> merged = theirs;
    for (std::size_t slot = 0; slot < theirs.size(); ++slot) {
        const bool hasStayed = slot < base.size() && base[slot] == theirs[slot];
        const std::size_t was = hasStayed ? slot : std::ranges::find(base, theirs[slot]) - base.begin();
        if (was < base.size())
            merged[slot] = ours[was];
        else if (slot < base.size() && ours[slot] != base[slot] && std::ranges::count(theirs, base[slot]) == 0)
            merged[slot] = ours[slot];
    }
    return merged;
}

/// A three-way merge of the parts as they were imported, as the user has them, and as the model has them now.
class Merger {
public:
    Merger(const Scene& scene, Id group, const Scene& model)
        : before_(scene), scene_(scene), model_(model), group_(group),
          old_(scene.at(group).get(keys::group::source)->parts), now_(partsOf(model)) {}

    Reimport merge(ModelRecord origin) && {
        const std::vector<int> oldOf = matchParts(old_, now_);
        std::vector<bool> isMatched(old_.size());
        for (std::size_t place = 0; place < now_.size(); ++place) {
            ImportedPart& part = now_[place];
            const Entity& theirs = model_.at(part.id);
            if (oldOf[place] == none) {
                part.id = add(part, theirs);
                continue;
            }
            isMatched[oldOf[place]] = true;
            part.id = idOf(old_, oldOf[place]);
            if (part.id != Id::None)
                update(old_[oldOf[place]], part, theirs);
        }
        apply(changeVariants(scene_, [&](Id, Overrides& overrides) { followSlots(overrides); }));
        removeUnmatched(isMatched);
        origin.parts = std::move(now_);
        apply({setTo(group_, keys::group::source, ModelLink(std::move(origin)))});
        return std::move(result_);
    }

private:
    void apply(Edits edits) {
        scene_ = applyEdits(scene_, edits).scene;
        append(result_.edits, std::move(edits));
    }

    /// None if the user has deleted it.
    Id idOf(const Parts& parts, int place) const {
        const Entity* entity = place == none ? nullptr : (&parts == &old_ ? before_ : scene_).find(parts[place].id);
        return entity && entity->kind == parts[place].kind ? entity->id : Id::None;
    }

    Id parentOf(const Parts& parts, const ImportedPart& part) const {
        return part.parent == none ? group_ : idOf(parts, part.parent);
    }

    std::vector<Id> materialsOf(const Parts& parts, const ImportedPart& part) const {
        std::vector<Id> materials(part.materials.size());
        std::ranges::transform(part.materials, materials.begin(), [&](int place) { return idOf(parts, place); });
        return materials;
    }

    Id add(const ImportedPart& part, Entity entity) {
        entity.id = scene_.nextId();
        if (entity.info().isNode()) {
            entity.parent = parentOf(now_, part);
            if (entity.parent == Id::None)
                return Id::None;
            result_.unmatched.push_back(fmt::format("\"{}\" is new in the model, and was added", part.name));
        }
        if (entity.given(keys::shape::materials))
            entity.set(keys::shape::materials, materialsOf(now_, part));
        apply({Add{entity}});
        return entity.id;
    }

    void update(const ImportedPart& old, const ImportedPart& part, const Entity& theirs) {
        const Entity& ours = before_.at(part.id);
        Edits edits;
        // The model's transform means nothing under another parent than the model's.
        bool isInPlace = false;
        if (const Id parent = parentOf(now_, part); ours.info().isNode() && parent != Id::None) {
            if (parent != ours.parent && ours.parent == parentOf(old_, old) && !scene_.isInside(parent, ours.id))
                edits.emplace_back(Reparent{ours.id, parent});
            isInPlace = parent == ours.parent || !edits.empty();
        }
        for (const Property* property : ours.info().properties) {
            const Value& value = theirs.value(*property);
            if (property == &keys::shape::materials || value == ours.value(*property) ||
                (isTransform(*property) && !isInPlace))
                continue;
            const std::uint64_t base = fingerprintOf(old, *property);
            if (property->type == Type::Mesh ||
                (fingerprintOf(ours, *property) == base &&
                 (fingerprintOf(part, *property) != base || mendsImage(ours.value(*property), value))))
                edits.emplace_back(
                    Set{ours.id, property, theirs.given(*property) ? std::optional(value) : std::nullopt});
        }
        if (ours.info().family == Family::Shape)
            append(edits, updateSlots(old, part, ours, theirs));
        apply(std::move(edits));
    }

    Edits updateSlots(const ImportedPart& old, const ImportedPart& part, const Entity& ours, const Entity& theirs) {
        std::vector<Id> given = materialsOf(now_, part), chosen = ours.get(keys::shape::materials);
        given.resize(std::max({given.size(), theirs.get(keys::shape::mesh)->slotEnds.size(), std::size_t(1)}));
        const std::vector<Id> merged = mergeSlots(materialsOf(old_, old), chosen, given);
        slotChanges_[ours.id] = {materialsOf(old_, old), given};
        chosen.resize(std::max(chosen.size(), merged.size()));
        return merged == chosen ? Edits() : Edits{setTo(ours.id, keys::shape::materials, merged)};
    }

    /// A variant's choices follow the slots as the scene's own do.
    void followSlots(Overrides& overrides) const {
        for (auto& [shape, chosen] : overrides.materials) {
            const auto found = slotChanges_.find(shape);
            if (found == slotChanges_.end() || found->second.base == found->second.now)
                continue;
            const auto& [base, now] = found->second;
            std::ranges::copy(base | std::views::drop(chosen.size()), std::back_inserter(chosen));
            chosen = mergeSlots(base, chosen, now);
        }
    }

    /// What the user has put under a lost part stays, and so does a lost material that is still in use.
    void removeUnmatched(const std::vector<bool>& isMatched) {
        std::vector<Id> nodes, materials;
        for (int place = 0; place < std::ssize(old_); ++place)
            if (const Id id = idOf(old_, place); !isMatched[place] && id != Id::None && !scene_.isInside(group_, id))
                (old_[place].kind == Kind::Material ? materials : nodes).push_back(id);
        const std::unordered_set<Id> lost(nodes.begin(), nodes.end());
        for (const Id id : nodes) {
            result_.unmatched.push_back(
                fmt::format("\"{}\" is no longer in the model, and was removed", scene_.at(id).name()));
            std::vector<Id> staying = scene_.childrenOf(id);
            std::erase_if(staying, [&](Id child) { return lost.contains(child); });
            apply(reparentInPlace(scene_, staying, group_));
        }
        apply(removeNodes(scene_, nodes));

        std::unordered_set<Id> used;
        for (const Entity* entity : scene_.all())
            for (const auto* key : {&keys::shape::materials, &keys::variant::materials})
                std::ranges::copy(entity->get(*key), std::inserter(used, used.end()));
        for (const Id id : materials)
            if (used.insert(id).second)
                apply({Remove{id}});
    }

    struct SlotChange {
        std::vector<Id> base, now;
    };

    const Scene& before_;
    Scene scene_;
    const Scene& model_;
    Id group_;
    const Parts& old_;
    Parts now_;
    std::map<Id, SlotChange> slotChanges_;
    Reimport result_;
};

} // namespace

Edits insertModel(const Scene& scene, const Scene& model, const std::string& groupName, ModelRecord origin) {
    origin.parts = partsOf(model);
    for (ImportedPart& part : origin.parts)
        part.id = insertedId(scene, part.id);
    Edits edits = insertScene(scene, model, groupName);
    edits.emplace_back(setTo(scene.nextId(), keys::group::source, ModelLink(std::move(origin))));
    return edits;
}

Reimport reimportModel(const Scene& scene, Id group, const Scene& model, ModelRecord origin) {
    if (importedGroupAround(scene, group) != group)
        throw Error("{}: its group is no longer in the scene", origin.file.string());
    return Merger(scene, group, model).merge(std::move(origin));
}

std::vector<const Entity*> importedGroups(const Scene& scene) {
    std::vector<const Entity*> groups = scene.all(Kind::Group);
    std::erase_if(groups, [](const Entity* group) { return group->get(keys::group::source).empty(); });
    return groups;
}

Id importedGroupAround(const Scene& scene, Id node) {
    for (const Entity* entity = scene.find(node); entity; entity = scene.find(entity->parent))
        if (!entity->get(keys::group::source).empty())
            return entity->id;
    return Id::None;
}

} // namespace raystage
