#include "gui/outliner/object_commands.h"

#include "gui/document/arranging.h"
#include "gui/viewport/input/interaction.h"
#include "gui/viewport/viewport.h"
#include "scenegraph/arrange/copies.h"
#include "scenegraph/arrange/grouping.h"
#include "scenegraph/arrange/split.h"
#include "scenegraph/arrange/visibility.h"

#include <algorithm>

namespace raystage {
namespace {

using Nodes = std::vector<Id>;

QAction* addSelectionCommand(const Workbench& bench, const ActionSpec& spec, const std::function<void()>& run) {
    return addCommand(bench.menu("object"), spec, [bench, run] { bench.document.withSelection(run); });
}

QAction* addArranger(const Workbench& bench, const ActionSpec& spec, const Arranger& arranger) {
    return addSelectionCommand(bench, spec, [bench, name = QString(spec.text).remove('&'), arranger] {
        arrangeSelection(bench.document, name, arranger);
    });
}

/// With the pointer over a viewport, the copies then follow it, unless the next command has been given already.
QAction* addDuplicate(const Workbench& bench, const ActionSpec& spec, Materials materials) {
    return addSelectionCommand(bench, spec, [bench, materials, name = QString(spec.text).remove('&')] {
        arrangeSelection(
            bench.document, name,
            [materials](const Scene& scene, const Nodes& nodes) { return duplicateNodes(scene, nodes, materials); },
            [bench](bool hasCopies) {
                if (Interaction& hands = bench.currentViewport().interaction();
                    hasCopies && hands.hasPointer() && !bench.document.jobs().isEditing())
                    hands.startTransform(Operation::Move);
            });
    });
}

QAction* addSplit(const Workbench& bench, const ActionSpec& spec, SplitBy by, const QString& textIfWhole) {
    Document& document = bench.document;
    return addSelectionCommand(bench, spec, [&document, by, textIfWhole, name = QString(spec.text).remove('&')] {
        arrangeInBackground(
            document, name, [by](const Scene& scene, const Nodes& nodes) { return splitMeshes(scene, nodes, by); },
            [&document, textIfWhole](bool hasSplit) {
                if (!hasSplit)
                    emit document.announced(textIfWhole);
            });
    });
}

/// Remembers what it hid, so that going back leaves hidden what was hidden before. It follows undo and redo, since
/// the scene counts as isolated whenever those nodes are hidden.
class Isolation : public QObject {
public:
    Isolation(Document& document, QMenu* menu)
        : QObject(menu), document_(document),
          action_(addCommand(menu, {"object.isolate", QObject::tr("&Isolate"), "/; Num+/"}, [this] {
              showState();
              document_.inTurn([this] { toggle(); });
          })) {
        action_->setCheckable(true);
        connect(&document, &Document::replaced, this, [this] { hidden_.clear(); });
        connect(&document, &Document::sceneChanged, this, &Isolation::showState);
        connect(&document, &Document::selectionChanged, this, &Isolation::showState);
        connect(&document.jobs(), &JobQueue::changed, this, &Isolation::showState);
        showState();
    }

private:
    bool isOn() const {
        const Scene& scene = document_.scene();
        const auto first = std::ranges::find_if(hidden_, [&](Id id) { return scene.find(id) != nullptr; });
        return first != hidden_.end() && !scene.at(*first).get(keys::node::visible);
    }

    void showState() {
        action_->setChecked(isOn());
        action_->setEnabled(isOn() || document_.mayHaveSelection());
    }

    void toggle() {
        if (isOn())
            return arrangeSelection(document_, QObject::tr("End Isolation"),
                                    [nodes = hidden_](const Scene& scene, const Nodes&) {
                                        return Arrangement{setVisible(scene, nodes, true)};
                                    });
        if (document_.selection().empty())
            return;
        const auto others = std::make_shared<Nodes>();
        const auto hide = [others](const Scene& scene, const Nodes& nodes) {
            return Arrangement{setVisible(scene, *others = surroundingsOf(scene, nodes), false)};
        };
        arrangeInBackground(document_, QObject::tr("Isolate"), hide, [this, others](bool) {
            hidden_ = std::move(*others);
            showState();
        });
    }

    Document& document_;
    QAction* action_;
    Nodes hidden_;
};

} // namespace

void requireSelection(Document& document, const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        const auto update = [&document, action] { action->setEnabled(document.mayHaveSelection()); };
        keepUpToDate(action, document, &Document::selectionChanged, update);
        QObject::connect(&document.jobs(), &JobQueue::changed, action, update);
    }
}

void addObjectMenu(const Workbench& bench) {
    QMenu* menu = bench.menu("object");
    QList<QAction*> actions{
        addDuplicate(bench, {"object.duplicate", QObject::tr("&Duplicate"), "Shift+D"}, Materials::Copied),
        addDuplicate(bench, {"object.duplicateLinked", QObject::tr("Duplicate &Linked"), "Alt+D"}, Materials::Shared)};
    menu->addSeparator();
    actions << addArranger(bench, {"object.group", QObject::tr("&Group"), "Ctrl+G", "group"}, groupNodes)
            << addArranger(bench, {"object.ungroup", QObject::tr("&Ungroup"), "Ctrl+Shift+G"}, ungroupNodes)
            << addSplit(bench, {"object.splitByMaterial", QObject::tr("Split by &Material")}, SplitBy::Material,
                        QObject::tr("No selected mesh has more than one material"))
            << addSplit(bench, {"object.splitLoose", QObject::tr("Split by Loose &Parts")}, SplitBy::LooseParts,
                        QObject::tr("No selected mesh has loose parts"));
    menu->addSeparator();
    actions << addArranger(
                   bench, {"object.hide", QObject::tr("&Hide"), "H", "hidden"},
                   [](const Scene& scene, const Nodes& nodes) { return Arrangement{setVisible(scene, nodes, false)}; })
            << addArranger(bench, {"object.hideOthers", QObject::tr("Hide &Others"), "Shift+H"},
                           [](const Scene& scene, const Nodes& nodes) {
                               return Arrangement{setVisible(scene, surroundingsOf(scene, nodes), false)};
                           });
    addCommand(menu, {"object.showAll", QObject::tr("&Show All"), "Alt+H", "shown"}, [bench] {
        arrangeSelection(bench.document, QObject::tr("Show All"), [](const Scene& scene, const Nodes&) {
            return Arrangement{setVisible(scene, hiddenNodes(scene), true)};
        });
    });
    new Isolation(bench.document, menu);
    menu->addSeparator();
    requireSelection(bench.document, actions);
}

} // namespace raystage
