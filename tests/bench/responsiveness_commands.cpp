#include "tests/bench/responsiveness_commands.h"

#include "gui/library/material_commands.h"
#include "gui/outliner/outliner.h"
#include "gui/output/queue_flow.h"
#include "gui/properties/number_box.h"
#include "gui/viewport/input/picking.h"
#include "gui/viewport/transform/transformation.h"

namespace raystage {
namespace {

class Commands {
public:
    Commands(WatchedApplication& application, Editor& editor)
        : application_(application), editor_(editor), document_(editor.document), viewport_(editor.viewport()),
          rows_(*editor.window.findChild<OutlinerModel*>()) {}

    std::function<void()> action(const char* name) const {
        return [found = editor_.window.findChild<QAction*>(name)] { found->trigger(); };
    }

    /// It has landed when the document has it, and is shown when the viewport and the outliner do.
    void time(const std::string& name, const std::function<void()>& step, const std::function<bool()>& hasLanded = {}) {
        application_.takeLongest();
        const double landing =
            timeUntil(step, [&] { return !document_.jobs().isBusy() && (!hasLanded || hasLanded()); });
        const double showing = timeUntil([] {}, [&] { return viewport_.isUpToDate() && !rows_.isListing(); });
        idle(300);
        fmt::println("  {:18} lands in {:4.0f} ms, shown in {:4.0f} ms  {}", name, landing, landing + showing,
                     application_.takeLongest());
    }

    void timeAndUndo(const std::string& name, const std::function<void()>& step) {
        const int position = document_.history().position();
        time(name, step);
        if (document_.history().position() != position + 1)
            throw Error("{} made no single step", name);
        time("  undo", action("edit.undo"));
    }

    void timeEdits() {
        const Entity material = *editor_.scene().all(Kind::Material).front();
        time("select all", action("edit.selectAll"));
        timeAndUndo("hide", action("object.hide"));
        time("  redo", action("edit.redo"));
        time("  undo", action("edit.undo"));
        auto& box = editor_.find<NumberBox>("scale.z");
        timeAndUndo("set a property", [&] { box.stepBy(-1); });
        editor_.showTab("Material");
        timeAndUndo("assign a material", [&] { applyToSelection(document_, presetOf(material)); });
        editor_.showTab("Object");
        timeAndUndo("drag", [&] {
            Transformation drag(document_, Operation::Move, {});
            glm::dmat4 change(1);
            change[3].z = 1;
            drag.apply(change, false);
            drag.finish();
        });
        timeAndUndo("group", action("object.group"));
        timeAndUndo("duplicate", action("object.duplicate"));
        timeAndUndo("delete", action("edit.delete"));
        timeAndUndo("add a box", action("add.box"));
        time("select users", [&] { selectUsers(document_, {material.id}); });
        time("select with a box", [&] {
            const std::unique_ptr<Gesture> gesture = makeBoxSelectGesture(viewport_, false);
            gesture->follow(viewport_.rect().topLeft(), {});
            gesture->follow(viewport_.rect().bottomRight(), {});
            gesture->confirm();
        });
        time("select none", action("edit.selectNone"));
    }

private:
    WatchedApplication& application_;
    Editor& editor_;
    Document& document_;
    Viewport& viewport_;
    const OutlinerModel& rows_;
};

} // namespace

void timeCommands(WatchedApplication& application, Editor& editor) {
    Commands commands(application, editor);
    commands.timeEdits();
    const Scene scene = editor.scene();
    commands.time("open", [&] { editor.document.recover(scene, {}); });
}

void timeQueue(WatchedApplication& application, Editor& editor) {
    const Scene before = editor.scene();
    Edits edits{setTo(Id::Render, keys::queue::turntable, Turntable::Camera),
                setTo(Id::Render, keys::queue::turntableFrames, 9999)};
    for (std::uint32_t more = 0; more < 9; ++more)
        edits.emplace_back(Add{Entity(Kind::Camera, before.nextId() + more)});
    editor.document.apply("Turntable", edits);
    editor.window.findChild<QueueFlow*>()->setFolder(editor.scratch.path());
    const RenderQueue& queue = *editor.window.findChild<RenderQueue*>();
    Commands commands(application, editor);
    commands.time("queue pictures", commands.action("queue.start"), [&] { return queue.rowCount() > 0; });
    commands.time("cancel them", commands.action("queue.cancel"), [&] { return queue.activeRow() < 0; });
    commands.time("clear them", commands.action("queue.clear"));
    editor.document.recover(before, {});
}

} // namespace raystage
