#include "render/cli/farm/job_folder.h"

#include "render/engine/pieces/piece_file.h"
#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/file_stamp.h"
#include "scenegraph/io/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr const char *jobName = "raystage-job.json", *sentName = "sent.json";

Json toJson(const RenderJob& picture) {
    const auto& [camera, variant, frame, file] = picture;
    return {{"camera", camera}, {"variant", variant}, {"frame", frame}, {"file", textOfPath(file)}};
}

/// What all of the job's pictures are made from.
Json sourceOf(const FarmJob& job) {
    Json source{{"scene", job.scene}, {"set", Json::array()}};
    for (const std::string& assignment : job.assignments)
        source["set"].push_back(textOfPath(assignment));
    return source;
}

Json goalOf(const FarmJob& job) {
    Json goal = sourceOf(job);
    goal.update({{"pieces", job.pieces}, {"share_samples", job.sharesSamples}});
    for (const RenderJob& picture : job.pictures)
        goal["pictures"].push_back(toJson(picture));
    return goal;
}

Json toJson(const FarmJob& job) {
    Json json = goalOf(job);
    json.update({{"device", job.options.device}, {"strict", job.options.isStrict}, {"most_tasks", job.mostTasks}});
    for (const Step step : {Step::Render, Step::Merge}) {
        Json& list = json[nameOf(step)] = Json::array();
        for (const auto& [picture, piece] : job.chores(step))
            list.push_back({picture, piece});
    }
    return json;
}

FarmJob jobFrom(const Json& json) {
    FarmJob job{.scene = json.at("scene"),
                .pieces = json.at("pieces"),
                .sharesSamples = json.contains("share_samples") && json["share_samples"] == true,
                .options = {json.at("device"), json.at("strict")},
                .mostTasks = json.at("most_tasks")};
    for (const Json& assignment : json.at("set"))
        job.assignments.push_back(pathOfText(assignment));
    for (const Json& picture : json.at("pictures"))
        job.pictures.push_back(
            {picture.at("camera"), picture.at("variant"), picture.at("frame"), pathOfText(picture.at("file"))});
    const auto choresFor = [&](Step step) {
        std::vector<Chore> chores;
        for (const Json& pair : json.at(nameOf(step))) {
            const Chore& chore = chores.emplace_back(pair.at(0), pair.at(1));
            if (chore.picture >= job.pictures.size() || chore.piece < 1 || chore.piece > job.pieces)
                throw Error("it asks for a picture or a piece that the job does not have");
        }
        return chores;
    };
    job.renders = choresFor(Step::Render), job.merges = choresFor(Step::Merge);
    return job;
}

auto readJson(const fs::path& file, auto convert) {
    const std::string text = readFile(file);
    return concerning(file, [&] { return convert(parseJson(text)); });
}

std::string receiptFor(const fs::path& picture) {
    return FileStamp::of(picture).text() + "\n";
}

} // namespace

bool FarmJob::makesTheSameAs(const FarmJob& other) const {
    return goalOf(*this) == goalOf(other);
}

std::string FarmJob::keyOf(std::size_t picture) const {
    return digestOfBytes(sourceOf(*this).dump() + toJson(pictures[picture]).dump() + (sharesSamples ? "shared" : ""));
}

std::vector<Chore> FarmJob::choresOfTask(Step step, int task) const {
    if (task < 1 || task > tasksFor(step))
        throw Error("there is no {} task {}; the job has {}", nameOf(step), task, tasksFor(step));
    const std::vector<Chore>& all = chores(step);
    const auto endOf = [&](int number) { return all.begin() + std::ssize(all) * number / tasksFor(step); };
    return {endOf(task - 1), endOf(task)};
}

fs::path JobFolder::pieceFile(const FarmJob& job, const Chore& chore) const {
    return folder_ / "pieces" /
           fmt::format("{}-part-{}-of-{}{}", job.keyOf(chore.picture), chore.piece, job.pieces, pieceExtension);
}

fs::path JobFolder::logFile(Step step, int task) const {
    return folder_ / "logs" / fmt::format("{}-{}.log", nameOf(step), task);
}

fs::path JobFolder::receiptFile(const FarmJob& job, std::size_t picture) const {
    return folder_ / "done" / job.keyOf(picture);
}

void JobFolder::checkSpares(const fs::path& picture) const {
    const fs::path inside = fs::weakly_canonical(picture).lexically_relative(fs::weakly_canonical(folder_));
    for (const char* own : {"done", "logs", "pieces", "scene"})
        if (*inside.begin() == own)
            throw Error("the job clears {}, so it cannot hold {}", (folder_ / own).string(), picture.string());
}

std::optional<FarmJob> JobFolder::job() const {
    if (fs::exists(folder_ / jobName))
        return readJson(folder_ / jobName, jobFrom);
    if (fs::exists(folder_) && !(fs::is_directory(folder_) && fs::is_empty(folder_)))
        throw Error("{}: this is neither a job's folder nor an empty one", folder_.string());
    return std::nullopt;
}

int JobFolder::start(const FarmJob& job) const {
    for (const char* stale : {"logs", sentName})
        fs::remove_all(folder_ / stale);
    makeFolder(folder_);
    writeAtomically(folder_ / jobName, toJson(job).dump() + "\n");
    for (const char* inner : {"done", "logs", "pieces"})
        makeFolder(folder_ / inner);
    std::set<fs::path> useless(fs::directory_iterator(folder_ / "pieces"), {});
    for (std::size_t picture = 0; picture < job.pictures.size(); ++picture)
        for (int piece = 1; piece <= job.pieces; ++piece)
            useless.erase(pieceFile(job, {picture, piece}));
    for (const fs::path& file : useless)
        fs::remove_all(file);
    return int(useless.size());
}

SentArrays JobFolder::sent() const {
    if (!fs::exists(folder_ / sentName))
        return {};
    return readJson(folder_ / sentName, [](const Json& json) {
        SentArrays arrays;
        for (const Step step : {Step::Render, Step::Merge})
            if (const auto array = json.find(nameOf(step)); array != json.end())
                arrays[step] = {array->at("id"), array->at("cluster"), array->at("tasks")};
        return arrays;
    });
}

void JobFolder::noteSent(const SentArrays& arrays) const {
    Json json;
    for (const auto& [step, array] : arrays)
        json[nameOf(step)] = {{"id", array.id}, {"cluster", array.cluster}, {"tasks", array.tasks}};
    writeAtomically(folder_ / sentName, json.dump() + "\n");
}

bool JobFolder::isDone(const FarmJob& job, std::size_t picture) const {
    return fs::exists(receiptFile(job, picture)) &&
           readFile(receiptFile(job, picture)) == receiptFor(job.pictures[picture].file);
}

void JobFolder::noteDone(const FarmJob& job, std::size_t picture) const {
    writeAtomically(receiptFile(job, picture), receiptFor(job.pictures[picture].file));
    std::error_code ignored; // another task may be tidying too
    for (int piece = 1; piece <= job.pieces; ++piece)
        fs::remove(pieceFile(job, {picture, piece}), ignored);
    if (std::ranges::all_of(job.lastChores() | std::views::reverse,
                            [&](const Chore& chore) { return isDone(job, chore.picture); }))
        fs::remove_all(sceneFile().parent_path(), ignored);
}

} // namespace raystage
