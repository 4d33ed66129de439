#pragma once

#include "scenegraph/model/edit.h"

#include <functional>

// From a scene to the pictures that are made of it. The editor's queue and `raystage render` both go this way.
namespace raystage {

/// Every camera is rendered with every variant, in every frame.
struct JobRequest {
    std::vector<Id> cameras;  ///< with none, the active one
    std::vector<Id> variants; ///< with none, the scene as it is
    std::vector<int> frames;  ///< of the turntable; with none, a still
    std::string pattern;
};

struct RenderJob {
    Id camera = Id::None, variant = Id::None;
    int frame = 0;              ///< 0 for a still
    std::filesystem::path file; ///< relative to the output folder
};

/// What the queue's settings in the scene ask for. Throws if its list of frames is wrong.
JobRequest savedRequest(const Scene& scene);

/// The cameras or the variants that the queue's settings do not leave out. Hidden cameras are left out too.
std::vector<Id> notSkipped(const Scene& scene, const Key<std::vector<Id>>& skipped);

struct QueueFolder {
    std::filesystem::path path;
    bool isBesideScene; ///< in the scene's own folder. Any other needs the user's consent, as anyone may have named it.
};

/// Where the queue's settings ask it to write. A leading `~` is the home folder. With no scene file, a relative folder
/// stays relative.
QueueFolder queueFolderOf(const Scene& scene, const std::filesystem::path& sceneFile);

/// Throws if the pattern is wrong, or would give two pictures one file.
std::vector<RenderJob> expandJobs(const Scene& scene, const std::string& sceneName, const JobRequest& request);

/// The scene as each of its variants shows it; with none, as it is. Staging around these serves all of them alike.
std::vector<Scene> variantLooks(const Scene& scene);

/// The scene as a job renders it. Give it one with a camera, so that all jobs share their staging. Whether it needs the
/// studio's light is decided after the variant has been applied, and `overrule` has had its say.
Scene sceneOfJob(Scene scene, const RenderJob& job, const std::function<Scene(const Scene&)>& overrule = {});

} // namespace raystage
