#include "plugins/bridge/link_merge.h"

#include "plugins/bridge/link_fingerprints.h"
#include "plugins/bridge/link_removal.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_set>

namespace raystage::bridge {
namespace {

/// No key of a client's is empty.
const std::string rootKey;

/// Merges one batch. "Theirs" is the client's scene and "own" the user's; the two have different IDs for one thing.
class MergeRun {
public:
    MergeRun(const Client& client, const LinkedEntities& linked, const Scene& own, const Scene& theirs)
        : client_(client), linked_(linked), theirs_(theirs), result_{.scene = own} {}

    LinkMerger::Merge run(const std::vector<const Entity*>& changed, std::unordered_set<std::string> goneKeys) && {
        for (const Entity* entity : changed) {
            pending_.insert(entity->id);
            goneKeys.erase(entity->get(keys::origin));
        }
        goneKeys.erase(rootKey);
        for (const Entity* entity : changed)
            if (entity->info().family != Family::Settings)
                ownId(entity->id);
        if (pending_.contains(Id::Render) || pending_.contains(Id::World) || result_.isFirst)
            mergeSettings();
        std::set<Id> gone;
        for (const std::string& key : goneKeys)
            if (const Entity* entity = findOwn(key))
                gone.insert(entity->id);
        apply(withdraw(own(), linked_, gone));
        return std::move(result_);
    }

private:
    const Scene& own() const { return result_.scene; }

    void apply(Edits edits) {
        result_.scene = applyEdits(own(), edits).scene;
        append(result_.edits, std::move(edits));
    }

    const Entity* findOwn(const std::string& key) const {
        for (const auto* ids : {&added_, &linked_.byKey()})
            if (const auto found = ids->find(key); found != ids->end())
                return own().find(found->second);
        return nullptr;
    }

    Id root() {
        if (const Entity* found = findOwn(rootKey))
            return found->id;
        Entity group(Kind::Group, own().nextId());
        apply({Add{group.set(keys::name, client_.program)
                       .set(keys::origin, Origin{group.id, client_.source, rootKey}.text())}});
        result_.isFirst = true;
        return added_[rootKey] = group.id;
    }

    /// The counterpart of one of their entities. It and those above it are first brought over, if they need to be.
    Id ownId(Id id) {
        std::vector<const Entity*> needed;
        for (const Entity* entity = theirs_.find(id); entity; entity = theirs_.find(entity->parent)) {
            const Entity* counterpart = findOwn(entity->get(keys::origin));
            if (pending_.erase(entity->id) == 0 && counterpart && counterpart->kind == entity->kind)
                break;
            needed.push_back(entity);
        }
        for (const Entity* entity : needed | std::views::reverse)
            bringOver(*entity);
        return theirs_.find(id) ? findOwn(theirs_.at(id).get(keys::origin))->id : Id::None;
    }

    void bringOver(const Entity& their) {
        Origin origin{.source = client_.source, .key = their.get(keys::origin)};
        addFingerprints(origin.fingerprints, theirs_, their);
        const Entity* found = findOwn(origin.key);
        const std::optional<Entity> old = found ? std::optional(*found) : std::nullopt;
        const Fingerprints last = old ? fingerprintsIn(*old) : Fingerprints();

        Entity merged = old ? asKind(their.kind, *old) : Entity(their.kind);
        mergeValues(merged, their, last, origin.fingerprints);
        if (!their.info().isNode())
            merged.parent = Id::None;
        else if (!old || differ(last, origin.fingerprints, parentName))
            merged.parent = their.parent == Id::None ? root() : ownId(their.parent);
        // The user may have nested the two the other way round.
        if (old && merged.parent != old->parent && own().isInside(merged.parent, old->id))
            apply(moveInPlace(own(), merged.parent, old->parent));

        const bool isNew = !old || old->kind != their.kind;
        origin.id = merged.id = isNew ? own().nextId() : old->id;
        merged.set(keys::origin, origin.text());
        if (!isNew)
            return apply(editsBetween(*old, merged));
        apply({Add{merged}});
        added_[origin.key] = merged.id;
        if (old)
            retire(*old, merged);
    }

    static Entity asKind(Kind kind, const Entity& old) {
        if (old.kind == kind)
            return old;
        Entity converted(kind, Id::None, old.parent);
        for (const auto& [property, value] : old.givenValues())
            if (converted.info().has(*property))
                converted.assign(*property, value);
        return converted;
    }

    void retire(const Entity& old, const Entity& successor) {
        for (const Id child : own().childrenOf(old.id))
            apply({Reparent{child, successor.info().isNode() ? successor.id : old.parent}});
        apply({Remove{old.id}});
    }

    /// Whether the user has deleted what this referred to.
    bool dangles(Id id) const { return id != Id::None && !own().find(id); }

    void mergeValues(Entity& merged, const Entity& their, const Fingerprints& last, const Fingerprints& now) {
        for (const Property* property : their.info().properties) {
            const bool differs = differ(last, now, nameOf(their, *property));
            const Value* given = their.given(*property);
            const auto *reference = std::get_if<Id>(given), *ownReference = std::get_if<Id>(merged.given(*property));
            if (property == &keys::shape::materials)
                mergeSlots(merged, their, last, now);
            else if (reference && (differs || (ownReference && dangles(*ownReference))))
                merged.assign(*property, ownId(*reference));
            else if (const auto* image = std::get_if<ImageSource>(given); image && differs)
                merged.assign(*property, image->atRevision(0)); // the editor watches files for itself
            else if (differs)
                merged.assign(*property, given ? std::optional(*given) : std::nullopt);
        }
    }

    void mergeSlots(Entity& merged, const Entity& their, const Fingerprints& last, const Fingerprints& now) {
        const std::vector<Id>& theirSlots = their.get(keys::shape::materials);
        std::vector<Id> slots = merged.get(keys::shape::materials);
        for (std::size_t slot = 0; slot < std::max(slots.size(), theirSlots.size()); ++slot) {
            if (differ(last, now, nameOfSlot(slot)) || (slot < slots.size() && dangles(slots[slot]))) {
                slots.resize(std::max(slots.size(), slot + 1));
                slots[slot] = slot < theirSlots.size() ? ownId(theirSlots[slot]) : Id::None;
            }
        }
        if (slots != merged.get(keys::shape::materials))
            merged.set(keys::shape::materials, slots);
    }

    void mergeSettings() {
        Origin origin{root(), client_.source, rootKey};
        const Fingerprints last = fingerprintsIn(own().at(origin.id));
        for (const Id id : {Id::Render, Id::World}) {
            addFingerprints(origin.fingerprints, theirs_, theirs_.at(id));
            Entity merged = own().at(id);
            mergeValues(merged, theirs_.at(id), last, origin.fingerprints);
            apply(editsBetween(own().at(id), merged));
        }
        if (origin.fingerprints != last)
            apply({setTo(origin.id, keys::origin, origin.text())});
    }

    const Client& client_;
    const LinkedEntities& linked_;
    const Scene& theirs_;
    LinkMerger::Merge result_;
    std::unordered_map<std::string, Id> added_;
    std::unordered_set<Id> pending_; ///< theirs, changed but not yet brought over
};

} // namespace

LinkMerger::Merge LinkMerger::merge(const Scene& own, const EditBatch& batch) {
    linked_.follow(own);
    std::vector<const Entity*> changed;
    std::unordered_set<std::string> goneKeys;
    if (batch.isFull) {
        changed = batch.after.all();
        for (const auto& [key, id] : linked_.byKey())
            goneKeys.insert(key);
    } else {
        for (const auto& [before, after] : batch.after.differencesFrom(batch.before)) {
            if (after)
                changed.push_back(after);
            else
                goneKeys.insert(before->get(keys::origin));
        }
    }
    return MergeRun(client_, linked_, own, batch.after).run(changed, std::move(goneKeys));
}

bool LinkMerger::isLinkedTo(const Scene& own) {
    linked_.follow(own);
    return !linked_.byKey().empty();
}

Scene asLinked(const Client& client, const Scene& theirs) {
    return LinkMerger(client).merge(Scene(), {.before = Scene(), .after = theirs, .isFull = true}).scene;
}

} // namespace raystage::bridge
