#include "gui/document/automatic_staging.h"

#include "scenegraph/staging/stage.h"

namespace raystage {

void AutomaticStaging::follow(const Scene& scene) {
    own_ = scene;
    restage();
    worker_.replaceWaiting([scene](const auto&) { return completeForRender(scene); },
                           [this](const Edits& edits) {
                               found_.clear();
                               for (const Edit& edit : edits)
                                   if (const auto* set = std::get_if<Set>(&edit); set && set->id == Id::World)
                                       found_.push_back(*set);
                               if (applyEdits(own_, settings()).scene.world() != staged_.world())
                                   restage();
                           });
}

Edits AutomaticStaging::settings() const {
    Edits edits;
    for (const Set& set : found_)
        if (!own_.world().given(*set.property))
            edits.emplace_back(set);
    return edits;
}

void AutomaticStaging::restage() {
    staged_ = applyEdits(own_, settings()).scene;
    emit changed();
}

} // namespace raystage
