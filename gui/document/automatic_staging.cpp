#include "gui/document/automatic_staging.h"

#include "scenegraph/staging/stage.h"

namespace raystage {

void AutomaticStaging::follow(const Scene& scene) {
    own_ = scene;
    restage();
    worker_.replaceWaiting(
        [scene, lowest = lowest_](const auto&) { return worldForRender(scene, [&] { return lowest->in(scene); }); },
        [this](const Edits& edits) {
            found_ = edits;
            if (applyEdits(own_, settings()).scene.world() != staged_.world())
                restage();
        });
}

Edits AutomaticStaging::settings() const {
    Edits edits;
    for (const Edit& edit : found_)
        if (!own_.world().given(*std::get<Set>(edit).property))
            edits.push_back(edit);
    return edits;
}

void AutomaticStaging::restage() {
    staged_ = applyEdits(own_, settings()).scene;
    emit changed();
}

} // namespace raystage
