#include "gui/viewport/transform/drag_edit.h"

#include <algorithm>
#include <utility>

namespace raystage {

struct DragEdit::Trail {
    using Target = std::pair<Id, const Property*>;

    Edits editsOver(const Scene& now, const Plan& plan) {
        if (!start)
            start = now;
        Edits edits = plan(*start);
        std::vector<Target> targets, abandoned;
        for (const Edit& edit : edits)
            targets.emplace_back(std::get<Set>(edit).id, std::get<Set>(edit).property);
        std::ranges::sort(targets);
        std::ranges::set_difference(touched, targets, std::back_inserter(abandoned));
        for (const auto& [id, property] : abandoned)
            edits.emplace_back(asItIs(start->at(id), *property));
        touched.clear();
        std::ranges::merge(targets, abandoned, std::back_inserter(touched));
        // A job that ended meanwhile may have taken a node away.
        std::erase_if(edits, [&](const Edit& edit) { return !now.find(std::get<Set>(edit).id); });
        return edits;
    }

    std::optional<Scene> start;
    std::vector<Target> touched; ///< in order
};

DragEdit::DragEdit(Document& document, QString stepName, std::size_t extent)
    : document_(document), stepName_(std::move(stepName)), extent_(extent) {}

void DragEdit::apply(const Plan& plan) {
    if (!trail_)
        trail_ = std::make_shared<Trail>();
    if (!isOver_ && !applyOver(plan))
        cancel();
}

bool DragEdit::applyOver(const Plan& plan) {
    return document_.applyToMany(
        extent_, stepName_, [trail = trail_, plan](const Scene& now) { return trail->editsOver(now, plan); },
        Step::Continuous);
}

void DragEdit::finish() {
    isOver_ = true;
    document_.endGesture();
}

void DragEdit::cancel() {
    if (trail_ && !isOver_)
        applyOver([](const Scene&) { return Edits(); });
    finish();
}

} // namespace raystage
