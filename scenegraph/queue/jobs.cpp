#include "scenegraph/queue/jobs.h"

#include "scenegraph/io/files.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/variants.h"
#include "scenegraph/queue/file_names.h"
#include "scenegraph/queue/turntable.h"
#include "scenegraph/schema/error.h"
#include "scenegraph/staging/stage.h"

#include <QDir>

#include <algorithm>
#include <map>
#include <set>

namespace raystage {
namespace {

constexpr double mostJobs = 100'000;

/// All of the kind are named together, so that a file's name does not depend on which others are rendered.
std::map<Id, std::string> fileNamesOf(const Scene& scene, Kind kind, const std::string& nameOfNone) {
    const std::vector<const Entity*> entities = scene.all(kind);
    std::vector<std::string> names(entities.size());
    std::ranges::transform(entities, names.begin(), &Entity::name);
    names = fileSafeNames(names, labelOf(infoOf(kind).key));
    std::map<Id, std::string> byId{{Id::None, nameOfNone}};
    for (std::size_t place = 0; place < entities.size(); ++place)
        byId[entities[place]->id] = names[place];
    return byId;
}

template <class T>
std::vector<T> orElse(const std::vector<T>& list, const T& only) {
    return list.empty() ? std::vector{only} : list;
}

[[noreturn]] void refuseSharing(const std::string& pattern, const RenderJob& one, const RenderJob& other) {
    const std::string field =
        one.frame != other.frame ? "{frame}" : (one.camera != other.camera ? "{camera}" : "{variant}");
    throw Error("more than one picture would be written to {}; {}", one.file.string(),
                pattern.find(field) == std::string::npos ? fmt::format("put {} in the name", field)
                                                         : "rename a camera or a variant");
}

} // namespace

std::vector<Id> notSkipped(const Scene& scene, const Key<std::vector<Id>>& skipped) {
    const std::vector<Id>& list = scene.render().get(skipped);
    const std::set<Id> leftOut(list.begin(), list.end());
    std::vector<Id> ids;
    for (const Entity* entity : scene.all(skipped.target))
        if (!leftOut.contains(entity->id) && (entity->kind != Kind::Camera || isShown(scene, entity->id)))
            ids.push_back(entity->id);
    return ids;
}

JobRequest savedRequest(const Scene& scene) {
    using namespace keys::queue;
    const Entity& settings = scene.render();
    return {notSkipped(scene, skippedCameras), notSkipped(scene, skippedVariants),
            settings.get(turntable) == Turntable::Off
                ? std::vector<int>()
                : parseFrames(settings.get(frames), settings.get(turntableFrames)),
            settings.get(pattern)};
}

QueueFolder queueFolderOf(const Scene& scene, const std::filesystem::path& sceneFile) {
    std::filesystem::path named = pathOfText(scene.render().get(keys::queue::folder));
    if (named == "~" || named.native().starts_with("~/"))
        named = QDir::home().filesystemPath().native() + named.native().substr(1);
    if (sceneFile.empty())
        return {named, false};
    const std::filesystem::path home = folderOfScene(sceneFile), path = (home / named).lexically_normal();
    return {path, staysInside(home, path.lexically_relative(home))};
}

std::vector<RenderJob> expandJobs(const Scene& scene, const std::string& sceneName, const JobRequest& request) {
    const Entity* active = activeCamera(scene);
    const std::vector<Id> cameras = orElse(request.cameras, active ? active->id : Id::None),
                          variants = orElse(request.variants, Id::None);
    const std::vector<int> frames = orElse(request.frames, 0);
    if (const double count = double(cameras.size()) * double(variants.size()) * double(frames.size()); count > mostJobs)
        throw Error("that makes {} pictures, and the limit is {}", count, mostJobs);

    const std::string safeSceneName = fileSafeNames({sceneName}, "Scene").front();
    const auto cameraNames = fileNamesOf(scene, Kind::Camera, "Camera"),
               variantNames = fileNamesOf(scene, Kind::Variant, "");
    std::vector<RenderJob> jobs;
    std::map<std::string, std::size_t> jobOfFile;
    for (const Id variant : variants)
        for (const Id camera : cameras)
            for (const int frame : frames) {
                const NameFields fields{safeSceneName, cameraNames.at(camera), variantNames.at(variant),
                                        frame == 0 ? "" : fmt::format("{:04}", frame)};
                jobs.push_back({camera, variant, frame, expandPattern(request.pattern, fields)});
                if (const auto [entry, isNew] = jobOfFile.emplace(foldedName(jobs.back().file), jobs.size() - 1);
                    !isNew)
                    refuseSharing(request.pattern, jobs[entry->second], jobs.back());
            }
    return jobs;
}

std::vector<Scene> variantLooks(const Scene& scene) {
    std::vector<Scene> looks;
    for (const Entity* variant : scene.all(Kind::Variant))
        looks.push_back(applyEdits(scene, applyVariant(scene, variant->id)).scene);
    return orElse(looks, scene);
}

Scene sceneOfJob(Scene scene, const RenderJob& job, const std::function<Scene(const Scene&)>& overrule) {
    if (job.camera != Id::None)
        scene = applyEdits(scene, {setTo(Id::Render, keys::render::camera, job.camera)}).scene;
    if (job.variant != Id::None)
        scene = applyEdits(scene, applyVariant(scene, job.variant)).scene;
    if (overrule)
        scene = overrule(scene);
    scene = applyEdits(scene, completeForRender(scene)).scene;
    return applyEdits(scene, turnToFrame(scene, job.frame)).scene;
}

} // namespace raystage
