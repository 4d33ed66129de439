#include "gui/document/history.h"

#include "scenegraph/model/asset_uses.h"
#include "scenegraph/schema/model_record.h"

#include <algorithm>
#include <unordered_set>

namespace raystage {
namespace {

bool setSameProperties(const Edits& first, const Edits& second) {
    return std::ranges::equal(first, second, [](const Edit& a, const Edit& b) {
        const auto *one = std::get_if<Set>(&a), *other = std::get_if<Set>(&b);
        return one && other && one->id == other->id && one->property == other->property;
    });
}

/// Adds up memory, counting each mesh and embedded image only the first time that it is met.
class Meter {
public:
    std::size_t of(const Value& value) {
        constexpr std::size_t bytesPerPart = 512;
        if (const auto* link = std::get_if<ModelLink>(&value); link && !link->empty())
            return bytesPerPart * (*link)->parts.size();
        const std::optional<HeldAsset> asset = assetHeldBy(value);
        return sizeof value + (asset && met_.insert(asset->name).second ? asset->bytes : 0);
    }

    std::size_t of(const Entity& entity) {
        std::size_t bytes = entity.unknownKeys.size();
        for (const auto& [property, value] : entity.givenValues())
            bytes += of(value);
        return bytes;
    }

    std::size_t of(const History::Entry& entry) {
        std::size_t bytes = sizeof entry + entry.selection.size() * sizeof(Id);
        for (const Edits* edits : {&entry.edits, &entry.inverse}) {
            for (const Edit& edit : *edits) {
                const auto* add = std::get_if<Add>(&edit);
                const auto* set = std::get_if<Set>(&edit);
                bytes += sizeof edit + (add ? of(add->entity) : 0) + (set && set->value ? of(*set->value) : 0);
            }
        }
        return bytes;
    }

private:
    std::unordered_set<std::string_view> met_;
};

} // namespace

void History::record(Entry entry, const Scene& before, const Scene& after) {
    entries_.resize(done_);
    if (gestureStart_ && entry.gesture && entry.gesture == entries_.back().gesture &&
        setSameProperties(entry.edits, entries_.back().edits)) {
        entries_.back().edits = std::move(entry.edits);
        if (after == *gestureStart_) {
            entries_.pop_back();
            gestureStart_.reset();
        }
    } else {
        gestureStart_ = entry.gesture ? std::optional(before) : std::nullopt;
        mostHeld_ += Meter().of(entries_.emplace_back(std::move(entry)));
        if (mostHeld_ > budget_)
            keepToBudget(after);
    }
    done_ = entries_.size();
    emit changed();
}

void History::keepToBudget(const Scene& scene) {
    Meter meter;
    for (const Entity* entity : scene.all())
        meter.of(*entity);
    auto oldest = entries_.end() - 1;
    for (mostHeld_ = meter.of(*oldest); oldest != entries_.begin(); --oldest) {
        const std::size_t more = meter.of(oldest[-1]);
        if (mostHeld_ + more > budget_)
            break;
        mostHeld_ += more;
    }
    entries_.erase(entries_.begin(), oldest);
}

void History::clear() {
    entries_.clear();
    gestureStart_.reset();
    done_ = mostHeld_ = 0;
    emit changed();
}

void History::undo() {
    if (!canUndo())
        return;
    gestureStart_.reset();
    Entry& entry = entries_[--done_];
    travel_(entry.inverse, entry.selection);
    emit changed();
}

void History::redo() {
    if (!canRedo())
        return;
    Entry& entry = entries_[done_++];
    travel_(entry.edits, entry.selection);
    emit changed();
}

} // namespace raystage
