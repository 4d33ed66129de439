#include "render/cli/farm/job_folder.h"

#include "render/engine/pieces/piece_file.h"
#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr const char *jobName = "raystage-job.json", *sentName = "sent.json";

/// All that decides the job's pictures.
Json goalOf(const FarmJob& job) {
    Json goal{{"scene", job.scene}, {"pieces", job.pieces}, {"set", Json::array()}};
    for (const std::string& assignment : job.assignments)
        goal["set"].push_back(textOfPath(assignment));
    for (const auto& [camera, variant, frame, file] : job.pictures)
        goal["pictures"].push_back(
            {{"camera", camera}, {"variant", variant}, {"frame", frame}, {"file", textOfPath(file)}});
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

/// Empty if the file is not there.
std::string stampOf(const fs::path& file) {
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(file, absent);
    return absent ? "" : fmt::format("{} {}\n", size, fs::last_write_time(file, absent).time_since_epoch().count());
}

} // namespace

bool FarmJob::makesTheSameAs(const FarmJob& other) const {
    return goalOf(*this) == goalOf(other);
}

std::vector<Chore> FarmJob::choresOfTask(Step step, int task) const {
    if (task < 1 || task > tasksFor(step))
        throw Error("there is no {} task {}; the job has {}", nameOf(step), task, tasksFor(step));
    std::vector<Chore> own;
    for (std::size_t place = task - 1; place < chores(step).size(); place += tasksFor(step))
        own.push_back(chores(step)[place]);
    return own;
}

fs::path JobFolder::pieceFile(const Chore& chore) const {
    return folder_ / "pieces" / fmt::format("{}-{}{}", chore.picture + 1, chore.piece, pieceExtension);
}

fs::path JobFolder::logFile(Step step, int task) const {
    return folder_ / "logs" / fmt::format("{}-{}.log", nameOf(step), task);
}

fs::path JobFolder::receiptFile(std::size_t picture) const {
    return folder_ / "done" / std::to_string(picture + 1);
}

std::optional<FarmJob> JobFolder::job() const {
    if (fs::exists(folder_ / jobName))
        return readJson(folder_ / jobName, jobFrom);
    if (fs::exists(folder_) && !(fs::is_directory(folder_) && fs::is_empty(folder_)))
        throw Error("{}: this is neither a job's folder nor an empty one", folder_.string());
    return std::nullopt;
}

void JobFolder::start(const FarmJob& job, bool resumes) const {
    for (const char* stale : {"logs", sentName})
        fs::remove_all(folder_ / stale);
    if (!resumes)
        for (const char* stale : {"done", "pieces", "scene"})
            fs::remove_all(folder_ / stale);
    makeFolder(folder_);
    writeAtomically(folder_ / jobName, toJson(job).dump() + "\n");
    for (const char* inner : {"done", "logs", "pieces"})
        makeFolder(folder_ / inner);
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
    return fs::exists(receiptFile(picture)) && readFile(receiptFile(picture)) == stampOf(job.pictures[picture].file);
}

void JobFolder::noteDone(const FarmJob& job, std::size_t picture) const {
    writeAtomically(receiptFile(picture), stampOf(job.pictures[picture].file));
    std::error_code ignored; // another task may be tidying too
    for (int piece = 1; piece <= job.pieces; ++piece)
        fs::remove(pieceFile({picture, piece}), ignored);
    if (std::ranges::all_of(job.lastChores() | std::views::reverse,
                            [&](const Chore& chore) { return isDone(job, chore.picture); }))
        fs::remove_all(sceneFile().parent_path(), ignored);
}

} // namespace raystage
