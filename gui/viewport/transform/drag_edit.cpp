#include "gui/viewport/transform/drag_edit.h"

#include <algorithm>
#include <utility>

namespace raystage {
namespace {

std::pair<Id, const Property*> targetOf(const Set& set) {
    return {set.id, set.property};
}

} // namespace

DragEdit::DragEdit(Document& document, QString stepName)
    : document_(document), stepName_(std::move(stepName)), start_(document.scene()) {}

void DragEdit::cover(Id id, const Property& property) {
    const Value* given = start_.at(id).given(property);
    originals_.push_back({id, &property, given ? std::optional(*given) : std::nullopt});
}

void DragEdit::coverPlacement(Id node) {
    for (const auto* key : {&keys::node::position, &keys::node::rotation, &keys::node::scale, &keys::node::shear})
        cover(node, *key);
}

void DragEdit::apply(const Plan& plan) {
    if (!std::exchange(hasBegun_, true))
        std::ranges::sort(originals_, {}, targetOf);
    if (!isOver_ && !applyOver(plan))
        cancel();
}

bool DragEdit::applyOver(const Plan& plan) {
    const Plan covered = [&](const Scene& now) {
        Edits edits(originals_.begin(), originals_.end());
        for (const Edit& edit : plan(start_)) {
            const auto target = targetOf(std::get<Set>(edit));
            if (const auto found = std::ranges::lower_bound(originals_, target, {}, targetOf);
                found != originals_.end() && targetOf(*found) == target)
                edits[found - originals_.begin()] = edit;
        }
        // A job that ended meanwhile may have taken a node away.
        std::erase_if(edits, [&](const Edit& edit) { return !now.find(std::get<Set>(edit).id); });
        return edits;
    };
    return document_.apply(stepName_, covered, Step::Continuous);
}

void DragEdit::finish() {
    isOver_ = true;
    document_.endGesture();
}

void DragEdit::cancel() {
    if (hasBegun_ && !isOver_)
        applyOver([](const Scene&) { return Edits(); });
    finish();
}

} // namespace raystage
