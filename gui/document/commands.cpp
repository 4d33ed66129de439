#include "gui/document/commands.h"

#include "gui/common/plain_text.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/reimport.h"
#include "scenegraph/staging/stage.h"

#include <algorithm>
#include <unordered_set>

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

Edits insertModels(const Scene& scene, const std::vector<Model>& models) {
    std::vector<Plan> plans;
    plans.reserve(models.size() + 2);
    for (const Model& model : models)
        plans.emplace_back([&model](const Scene& now) {
            return model.origin ? insertModel(now, model.content.scene, model.name, *model.origin)
                                : insertScene(now, model.content.scene, model.name);
        });
    if (!scene.hasChildren(Id::None)) {
        // A height that is left from a deleted model would cut through this one.
        plans.emplace_back([](const Scene&) { return Edits{Set{Id::World, &keys::world::groundHeight}}; });
        plans.emplace_back(completeForRender);
    }
    return inSequence(scene, plans);
}

Imported describeImport(const Scene& before, const Scene& after) {
    std::vector<Id> groups = after.childrenOf(Id::None);
    std::erase_if(groups, [&](Id id) { return before.find(id) || after.at(id).kind != Kind::Group; });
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
            done(describeImport(before, document.scene()));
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
        Document::tr("Stage"),
        [](const Scene& scene) { return inSequence(scene, {[](const Scene&) { return clearStage(); }, stage}); },
        [done](const Scene&) { done(); });
}

void deleteSelection(Document& document) {
    document.apply(Document::tr("Delete"), removeNodes(document.scene(), document.selection()));
}

void selectAll(Document& document) {
    std::vector<Id> nodes;
    for (const Entity* node : document.scene().descendantsOf(Id::None))
        nodes.push_back(node->id);
    document.select(nodes);
}

std::vector<const Entity*> withDescendants(const Scene& scene, const std::vector<Id>& nodes) {
    std::vector<const Entity*> found;
    std::unordered_set<Id> seen;
    const auto add = [&](const std::vector<Id>& ids) {
        for (const Id id : ids)
            if (const Entity* node = scene.find(id); node && seen.insert(id).second)
                found.push_back(node);
    };
    add(nodes);
    for (std::size_t next = 0; next < found.size();)
        add(scene.childrenOf(found[next++]->id));
    return found;
}

} // namespace raystage
