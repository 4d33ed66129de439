#include "gui/document/models.h"

#include "gui/common/plain_text.h"
#include "plugins/host/import_record.h"
#include "scenegraph/model/reimport.h"

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;
namespace {

Warnings concerningModel(const std::string& name, Warnings warnings) {
    for (std::string& warning : warnings)
        warning.insert(0, name + ": ");
    return warnings;
}

ModelRecord currentRequest(const Scene& scene, Id group) {
    const ModelLink link = scene.find(group) ? scene.at(group).get(keys::group::source) : ModelLink();
    return link.empty() ? ModelRecord() : requestFor(link->file, *link);
}

/// `before` is what the group was tied to when the reading began. If it is no longer, the model is out of date.
void merge(Document& document, Id group, const ModelRecord& before, const Model& model) {
    const auto unmatched = std::make_shared<std::optional<Warnings>>();
    const Plan plan = [=](const Scene& scene) {
        unmatched->reset();
        if (currentRequest(scene, group) != before)
            return Edits();
        Reimport result = reimportModel(scene, group, model.content.scene, *model.origin);
        *unmatched = std::move(result.unmatched);
        return std::move(result.edits);
    };
    document.applyInBackground(Document::tr("Re-import"), plan, [&document, model, unmatched](const Scene&) {
        if (!*unmatched)
            return;
        document.assets().expect(model.origin->file, model.stamp);
        emit document.announced(Document::tr("Re-imported %1").arg(toQt(model.origin->file.filename().string())));
        emit document.warned(concerningModel(model.name, **unmatched));
        emit document.warned(model.content.warnings);
    });
}

std::vector<Id> modelsAround(const Scene& scene, const std::vector<Id>& nodes) {
    std::set<Id> groups;
    for (const Id node : nodes)
        groups.insert(importedGroupAround(scene, node));
    if (nodes.empty())
        for (const Entity* group : importedGroups(scene))
            groups.insert(group->id);
    groups.erase(Id::None);
    return {groups.begin(), groups.end()};
}

QString titleOfReading(const fs::path& file) {
    return Document::tr("Re-importing %1").arg(toQt(file.filename().string()));
}

} // namespace

Model readModel(const ModelRecord& request, const std::stop_token& stop) {
    static constexpr std::array axes{UpAxis::Automatic, UpAxis::Y, UpAxis::Z};
    Model model;
    model.name = request.file.stem();
    model.stamp = FileStamp::of(request.file);
    const LoadedInput loaded =
        loadSceneOrModel(request.file, stop, {request.metresPerUnit, axes.at(request.upAxis), request.isGrounded});
    model.content = static_cast<const LoadedScene&>(loaded);
    model.content.warnings = concerningModel(model.name, loaded.warnings);
    if (loaded.report)
        model.origin = withReport(request, *loaded.report);
    return model;
}

ModelRecord requestFor(const fs::path& file, const ModelRecord& options) {
    return {file, options.metresPerUnit, options.upAxis, options.isGrounded};
}

void withChosenModels(Document& document, const std::function<void(const std::vector<Id>& groups)>& use) {
    if (document.jobs().mustWait())
        return document.inTurn([&document, use] { withChosenModels(document, use); });
    if (document.selection().size() <= Document::mostAtOnce)
        return use(modelsAround(document.scene(), document.selection()));
    document.jobs().add(
        Document::tr("Searching"),
        [scene = document.scene(), nodes = document.selection()](const auto&) { return modelsAround(scene, nodes); },
        [&document, use](std::vector<Id> groups) {
            std::erase_if(groups, [&](Id id) { return currentRequest(document.scene(), id).file.empty(); });
            use(groups);
        });
}

void reimport(Document& document, Id group, const ModelRecord& request) {
    const auto read = [request](const std::stop_token& stop) {
        if (isSceneFile(request.file))
            throw Error("{}: a group can follow only a model, and this is a scene", request.file.string());
        return readModel(request, stop);
    };
    document.jobs().add(titleOfReading(request.file), read,
                        [&document, group, before = currentRequest(document.scene(), group)](const Model& model) {
                            merge(document, group, before, model);
                        });
}

void reimportChanged(Document& document, Id group) {
    const ModelRecord request = currentRequest(document.scene(), group);
    if (request.file.empty() || isSceneFile(request.file))
        return;
    const auto read = [request](const std::stop_token& stop) -> Model {
        try {
            const Model model = readModel(request, stop);
            // What changed meanwhile may be half a file, and the watcher will ask again.
            return model.stamp == FileStamp::of(request.file) ? model : Model();
        } catch (const Error& error) {
            Model failed;
            failed.content.warnings = {fmt::format("{}; the scene keeps the version that it has", error.what())};
            return failed;
        }
    };
    document.jobs().add(titleOfReading(request.file), read, [&document, group, request](const Model& model) {
        if (model.origin)
            merge(document, group, request, model);
        else
            emit document.warned(model.content.warnings);
    });
}

} // namespace raystage
