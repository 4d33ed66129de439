#include "gui/document/commands.h"

#include "gui/common/plain_text.h"
#include "gui/document/arranging.h"
#include "scenegraph/arrange/visibility.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/reimport.h"
#include "scenegraph/staging/stage.h"

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// Each plan sees what the ones before it did.
Edits inSequence(Scene scene, const std::vector<Plan>& plans) {
    Edits all;
    for (const Plan& plan : plans) {
        Edits edits = plan(scene);
        scene = applyEdits(scene, edits).scene;
        append(all, std::move(edits));
    }
    return all;
}

/// Exporters leave their own lamps in a model, at any strength and in any place.
Edits hideLights(const Scene& scene) {
    std::vector<Id> lights;
    for (const PlacedNode& light : visibleNodes(scene, Family::Light))
        if (!scene.hasChildren(light.node->id))
            lights.push_back(light.node->id);
    return setVisible(scene, lights, false);
}

Edits insertModels(const Scene& scene, const std::vector<Model>& models) {
    std::vector<Plan> plans;
    plans.reserve(models.size() + 3);
    for (const Model& model : models)
        plans.emplace_back([&model](const Scene& now) {
            return model.origin ? insertModel(now, model.content.scene, model.name, *model.origin)
                                : insertScene(now, model.content.scene, model.name);
        });
    if (!scene.hasChildren(Id::None)) {
        // A height that is left from a deleted model would cut through this one.
        plans.emplace_back([](const Scene&) { return Edits{Set{Id::World, &keys::world::groundHeight}}; });
        if (std::ranges::all_of(models, [](const Model& model) { return model.origin.has_value(); }))
            plans.insert(plans.end(), {hideLights, stage});
        else
            plans.emplace_back(completeForRender);
    }
    return inSequence(scene, plans);
}

bool hasLights(const Model& model) {
    return !visibleNodes(model.content.scene, Family::Light).empty();
}

Imported describeImport(const Scene& before, const Scene& after) {
    std::vector<Id> groups = after.childrenOf(Id::None);
    std::erase_if(groups, [&](Id id) { return id < before.nextId() || after.at(id).kind != Kind::Group; });
    return {groups, !before.hasChildren(Id::None)};
}

} // namespace

void addModels(Document& document, const std::vector<Model>& models, const std::function<void(const Imported&)>& done) {
    document.applyInBackground(
        Document::tr("Import"), [models](const Scene& scene) { return insertModels(scene, models); },
        [&document, models, done](const Scene& before) {
            for (const Model& model : models) {
                if (model.origin)
                    document.assets().expect(model.origin->file, model.stamp);
                emit document.warned(model.content.warnings);
            }
            const Imported what = describeImport(before, document.scene());
            if (what.isStaged && models.front().origin && std::ranges::any_of(models, hasLights))
                emit document.announced(Document::tr("The studio lights the model. Its own lights are hidden."));
            done(what);
        });
}

void importFiles(Document& document, const std::vector<fs::path>& files, const ModelRecord& options,
                 const std::function<void(const Imported&)>& done) {
    const auto read = [files, options](const std::stop_token& stop) {
        std::vector<Model> models;
        models.reserve(files.size());
        for (const fs::path& file : files)
            models.push_back(readModel(requestFor(linkTo(file), options), stop));
        return models;
    };
    const auto insert = [&document, done](const std::vector<Model>& models) { addModels(document, models, done); };
    document.jobs().add(files.size() == 1 ? Document::tr("Importing %1").arg(toQt(files.front().filename().string()))
                                          : Document::tr("Importing %1 files").arg(files.size()),
                        read, insert);
}

void stageScene(Document& document, const std::function<void()>& done) {
    document.applyInBackground(
        Document::tr("Stage"), [](const Scene& scene) { return inSequence(scene, {clearStage, stage}); },
        [done](const Scene&) { done(); });
}

void deleteSelection(Document& document) {
    arrangeSelection(document, Document::tr("Delete"), [](const Scene& scene, const std::vector<Id>& nodes) {
        return Arrangement{removeNodes(scene, outermost(scene, nodes))};
    });
}

void selectAll(Document& document) {
    document.inTurn([&document] { document.select(document.scene().nodeIds()); });
}

std::vector<const Entity*> withDescendants(const Scene& scene, const std::vector<Id>& nodes) {
    return branchesOf(scene, outermost(scene, nodes));
}

} // namespace raystage
