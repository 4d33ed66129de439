#include "render/cli/job_options.h"

#include "render/cli/commands.h"
#include "render/engine/pieces/piece_file.h"
#include "render/image/export.h"
#include "scenegraph/io/assignment.h"
#include "scenegraph/io/files.h"
#include "scenegraph/queue/file_names.h"
#include "scenegraph/queue/turntable.h"

#include <CLI/CLI.hpp>

namespace raystage {
namespace fs = std::filesystem;
namespace {

using namespace keys;

/// `all`, or names with commas between them. A name that the scene has comes before either reading.
std::vector<Id> entitiesListed(const Scene& scene, const Key<std::vector<Id>>& ofKind, const std::string& list) {
    std::vector<Id> all;
    for (const Entity* entity : scene.all(ofKind.target)) {
        if (entity->name() == list)
            return {entity->id};
        all.push_back(entity->id);
    }
    if (list == "all")
        return all;
    std::vector<Id> listed;
    for (const Value named = parseValue(scene, ofKind, list); const Id id : referencesIn(named))
        if (id != Id::None && std::ranges::count(listed, id) == 0)
            listed.push_back(id);
    if (listed.empty())
        throw Error("expected names with commas between them, or all");
    return listed;
}

/// The folders before the first field are the user's own choice, and the rest must stay inside them.
std::pair<fs::path, fs::path> splitAtFirstField(const fs::path& output) {
    fs::path folder, pattern;
    for (const fs::path& part : output)
        (pattern.empty() && !hasNameFields(part.native()) ? folder : pattern) /= part;
    return {folder, pattern};
}

bool namesPictures(const std::string& output) {
    return isPieceFile(output) || std::ranges::any_of(pictureFormats(), [&](const PictureFormat& format) {
               return std::ranges::count(format.extensions, extensionOf(output)) != 0;
           });
}

} // namespace

fs::path PlannedJobs::makeWayFor(const RenderJob& job) const {
    return folder ? raystage::makeWayFor(*folder, job.file) : job.file;
}

void JobOptions::addTo(CLI::App& command) {
    command
        .add_option(
            "-o,--output", output_,
            "The picture: .png, .jpg, .tif, .webp, .exr or .hdr. Its name may hold {scene}, {camera}, {variant} "
            "and {frame}. With --queue it may be a folder, or be left out.")
        ->type_name("FILE");
    command.add_option("--cameras", cameras_, "Render through each of these.")
        ->type_name("NAME,...|all")
        ->excludes("--camera", "--stage");
    command.add_option("--variant,--variants", variants_, "Render each of these variants.")->type_name("NAME,...|all");
    command.add_option("--turntable", frameCount_, "Render one full turn in this many frames, which loop.")
        ->type_name("N");
    command.add_option("--turn", subject_, "What the turntable turns.")
        ->type_name("objects|camera|environment|off")
        ->check(CLI::IsMember({"objects", "camera", "environment", "off"}).description(""));
    command.add_option("--frames", frames_, "Only these frames of the turntable, such as 1-120 or 3,5-10.")
        ->type_name("LIST");
    command.add_flag("--queue", runsQueue_, "Render the scene's saved queue. The other options override its settings.");
}

std::string JobOptions::givenName() const {
    return runsQueue_ && !namesPictures(output_) && !hasNameFields(output_) ? "" : output_;
}

void JobOptions::check() const {
    if (output_.empty() && !runsQueue_)
        throw UsageError("--output is required; see --help");
    turntableEdits(Scene());
    if (frames_ && frames_->find_first_not_of(' ') == std::string::npos) // as when a script's variable is not set
        throw UsageError("--frames: expected a list, such as 1-120 or 3,5-10");
    if (frames_)
        forOption("--frames", [&] { return parseFrames(*frames_, int(queue::turntableFrames.maximum)); });
    if (hasNameFields(output_))
        forOption("--output", [&] { return expandPattern(splitAtFirstField(output_).second, {"a", "a", "a", "1"}); });
}

bool JobOptions::rendersVariants(const Scene& scene) const {
    return variants_ || (runsQueue_ && !notSkipped(scene, queue::skippedVariants).empty());
}

Edits JobOptions::turntableEdits(const Scene& scene) const {
    Edits edits;
    const auto set = [&](std::string_view flag, const Property& property, const std::string& text) {
        edits.emplace_back(
            Set{Id::Render, &property, forOption(flag, [&] { return parseValue(scene, property, text); })});
    };
    if (frameCount_) {
        set("--turntable", queue::turntableFrames, *frameCount_);
        if (scene.render().get(queue::turntable) == Turntable::Off)
            set("--turntable", queue::turntable, "objects");
    }
    if (subject_)
        set("--turn", queue::turntable, *subject_);
    // The saved list is the queue's, and is for the saved number of frames.
    if (frames_ || frameCount_ || !runsQueue_)
        set("--frames", queue::frames, frames_.value_or(""));
    return edits;
}

JobRequest JobOptions::request(const Scene& scene, bool keepsCamera) const {
    JobRequest request;
    if (runsQueue_ || frameCount_ || subject_ || frames_)
        request = frames_ ? forOption("--frames", [&] { return savedRequest(scene); }) : savedRequest(scene);
    if (frames_ && request.frames.empty())
        throw UsageError("--frames: there is no turntable; add --turntable N");
    if (!runsQueue_)
        request = {.frames = request.frames};
    if (keepsCamera)
        request.cameras.clear();
    if (cameras_)
        request.cameras =
            forOption("--cameras", [&] { return entitiesListed(scene, queue::skippedCameras, *cameras_); });
    if (variants_)
        request.variants =
            forOption("--variants", [&] { return entitiesListed(scene, queue::skippedVariants, *variants_); });
    return request;
}

fs::path JobOptions::queueFolder(const Scene& scene, const fs::path& input) const {
    if (!output_.empty())
        return output_;
    const auto [folder, isBesideScene] = queueFolderOf(scene, input);
    if (!isBesideScene)
        throw Error("its queue would write to {}, which is not inside the scene's folder; give a folder with -o",
                    folder.string());
    return folder.lexically_proximate(fs::current_path());
}

PlannedJobs JobOptions::plan(const Scene& scene, const fs::path& input, bool keepsCamera) const {
    PlannedJobs plan{applyEdits(scene, turntableEdits(scene)).scene};
    JobRequest wanted = request(plan.scene, keepsCamera);
    const auto expand = [&] { return expandJobs(plan.scene, input.stem(), wanted); };
    if (givenName().empty()) {
        plan.folder = concerning(input, [&] { return queueFolder(scene, input); });
        plan.jobs = concerning(input, expand);
    } else if (hasNameFields(output_)) {
        std::tie(plan.folder, wanted.pattern) = splitAtFirstField(output_);
        plan.jobs = forOption("--output", expand);
    } else {
        wanted.pattern = fileSafeNames({fs::path(output_).stem()}, "picture").front() + extensionOf(output_);
        plan.jobs = forOption("--output", expand); // which refuses more than one
        plan.jobs.front().file = output_;
    }
    return plan;
}

} // namespace raystage
