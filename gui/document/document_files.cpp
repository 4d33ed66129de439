#include "gui/document/document.h"

#include "gui/common/plain_text.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/schema/view_properties.h"

// The document and its file. document.cpp has the edits and the selection.
namespace raystage {

Scene withoutView(const Scene& scene) {
    Edits edits;
    for (const Property* property : keys::view::all)
        edits.emplace_back(Set{Id::Render, property});
    return applyEdits(scene, edits).scene;
}

Scene Document::sceneToWrite() {
    Edits view;
    emit viewWanted(view);
    try {
        return applyEdits(scene_, view).scene;
    } catch (const Error&) {
        return scene_; // a view that has strayed out of range must not stop a save
    }
}

bool Document::isModified() const {
    // Comparing large scenes that are equal, but share little, would take too long.
    return isLarge() ? !saved_ || savedState_ != history_.state() : scene_ != saved_;
}

QString Document::title() const {
    return file().empty() ? tr("Untitled") : toQt(file().stem().string());
}

void Document::restart(const Scene& scene, const SceneOrigin& origin, bool isSaved) {
    select({});
    history_.clear();
    viewOnOpening_ = scene.render();
    scene_ = withoutView(scene);
    saved_ = isSaved ? std::optional(scene_) : std::nullopt;
    savedState_ = history_.state();
    origin_ = origin;
    lastWritten_ = std::make_shared<SceneOrigin>(origin);
    emit replaced();
    assets_.forget();
    show(scene_, {});
}

void Document::save(const std::filesystem::path& file, const std::function<void()>& done,
                    const std::function<void()>& conflict) {
    inTurn([=, this] { write(file, done, conflict); }, LateResult::Keep);
}

void Document::write(const std::filesystem::path& file, const std::function<void()>& done,
                     const std::function<void()>& conflict) {
    endGesture();
    const auto work = [file, scene = sceneToWrite(), last = lastWritten_,
                       checks = bool(conflict)](const std::stop_token& stop) -> std::optional<SceneOrigin> {
        try {
            const std::string expected = checks && last->file == file ? last->digest : "";
            return *last = {file, saveScene(scene, file, stop, expected).digest};
        } catch (const ChangedOnDisk&) {
            return std::nullopt;
        }
    };
    const auto report = [this, done, conflict, scene = scene_, state = history_.state(),
                         last = lastWritten_](const std::optional<SceneOrigin>& written) {
        if (last != lastWritten_)
            return;
        if (!written)
            return conflict();
        saved_ = scene;
        savedState_ = state;
        origin_ = *written;
        emit saved();
        done();
    };
    jobs_.add(tr("Saving %1").arg(toQt(file.filename().string())), work, report, LateResult::Keep);
}

} // namespace raystage
