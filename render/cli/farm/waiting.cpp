#include "render/cli/farm/waiting.h"

#include "render/cli/farm/task_log.h"
#include "render/cli/terminal.h"
#include "render/stopwatch.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>
#include <thread>

namespace raystage {
namespace {

struct WatchedTask {
    Step step;
    int number;
    std::string slurmName;
    slurm::TaskState state; ///< the last that Slurm gave, if it still holds
    TaskLog log;

    bool isQueued() const { return !state.name.empty() && !state.hasEnded(); }
    bool isWaiting() const { return state.name == "PENDING"; }
    bool succeeded() const { return state.name.empty() ? log.percent == 100 : state.name == "COMPLETED"; }
};

std::string fateOf(const WatchedTask& task) {
    const std::string& state = task.state.name;
    if (state == "TIMEOUT")
        return "ran out of time; raise --time-limit, or --pieces";
    if (state == "OUT_OF_MEMORY")
        return "ran out of memory; raise --memory";
    if (state == "CANCELLED")
        return "was cancelled";
    if (!task.log.lastWords.empty())
        return "failed: " + task.log.lastWords;
    if (!state.empty() && state != "FAILED")
        return "ended as " + state;
    if (task.log.exists)
        return fmt::format("was killed at {}%", task.log.percent);
    return state.empty() ? "never started: it was cancelled, or its node cannot reach the job's folder"
                         : "failed and left no log; can its node reach the job's folder?";
}

class Watch {
public:
    explicit Watch(const JobFolder& folder) : folder_(folder), arrays_(folder.sent()) {
        for (const auto& [step, array] : arrays_)
            for (int number = 1; number <= array.tasks; ++number)
                tasks_.push_back({step, number, fmt::format("{}_{}", array.id, number)});
    }

    void untilEnd() {
        for (const Stopwatch clock; !update() || std::ranges::any_of(tasks_, &WatchedTask::isQueued);) {
            // A cluster's controller serves many, so a long job is asked about less often.
            std::this_thread::sleep_for(std::chrono::duration<double>(std::clamp(clock.seconds() / 10, 0.2, 15.0)));
        }
        wipeStatus();
    }

    bool allSucceeded() const { return std::ranges::all_of(tasks_, &WatchedTask::succeeded); }

    void printWarnings() const {
        std::set<std::string> printed;
        for (const WatchedTask& task : tasks_)
            for (const std::string& warning : task.log.warnings)
                if (printed.insert(warning).second)
                    printWarning(warning);
    }

    void printFailures() const {
        constexpr int mostListed = 10;
        int failures = 0;
        for (const WatchedTask& task : tasks_)
            if (!task.succeeded() && ++failures <= mostListed)
                printError(fmt::format("{} task {} (Slurm's {}) {}", nameOf(task.step), task.number, task.slurmName,
                                       fateOf(task)));
        if (failures > mostListed)
            printError(fmt::format("{} more tasks failed", failures - mostListed));
    }

private:
    /// Returns whether Slurm answered. Its controller may be away for a while, as when it is restarted.
    bool update() {
        constexpr int patience = 20;
        std::map<Step, std::map<int, slurm::TaskState>> states;
        try {
            for (const auto& [step, array] : arrays_)
                states[step] = slurm::statesOf(array);
        } catch (const Error& failure) {
            if (++unanswered_ > patience)
                throw Error("{}; the job may still be running", failure.what());
            if (unanswered_ == 1)
                printWarning(fmt::format("{}; trying again", failure.what()));
            return false;
        }
        unanswered_ = 0;
        for (WatchedTask& task : tasks_) {
            const bool hadSucceeded = task.succeeded() && task.log.percent == 100;
            if (const slurm::TaskState& state = states[task.step][task.number]; !state.name.empty() || task.isQueued())
                task.state = state;
            if (!hadSucceeded && !task.isWaiting())
                task.log = readTaskLog(folder_.logFile(task.step, task.number));
        }
        report();
        return true;
    }

    void report() {
        int done = 0, running = 0, waiting = 0, failed = 0, percents = 0;
        std::string reason;
        for (const WatchedTask& task : tasks_) {
            const bool isRunning = task.isQueued() && !task.isWaiting();
            ++(task.isWaiting() ? waiting : (isRunning ? running : (task.succeeded() ? done : failed)));
            percents += isRunning ? std::min(task.log.percent, 99) : 100 * int(task.succeeded());
            if (task.isWaiting() && reason.empty() && task.state.reason != "None")
                reason = task.state.reason;
        }
        const int percent = percents / std::max(int(tasks_.size()), 1);
        const std::string status =
            fmt::format("{}  {} of {} tasks done, {} running, {} waiting{}{}", progressBar(percent / 100.0), done,
                        tasks_.size(), running, waiting, running == 0 && !reason.empty() ? " (" + reason + ")" : "",
                        failed > 0 ? fmt::format(", {} failed", failed) : "");
        if (std::exchange(shown_, status) == status)
            return;
        showOrLogStatus(status);
        printEvent({{"event", "tasks"},
                    {"percent", percent},
                    {"done", done},
                    {"running", running},
                    {"waiting", waiting},
                    {"failed", failed}});
    }

    const JobFolder& folder_;
    SentArrays arrays_;
    std::vector<WatchedTask> tasks_;
    int unanswered_ = 0;
    std::string shown_;
};

} // namespace

bool isQueued(const SentArrays& arrays) {
    return std::ranges::any_of(arrays | std::views::values, [](const slurm::Array& array) {
        const std::map<int, slurm::TaskState> states = slurm::statesOf(array);
        return !std::ranges::all_of(states | std::views::values, &slurm::TaskState::hasEnded);
    });
}

void waitFor(const JobFolder& folder, const FarmJob& job) {
    Watch watch(folder);
    watch.untilEnd();
    watch.printWarnings();
    // A network file system may not show this machine the last files yet, so Slurm's word counts too.
    const bool allSucceeded = watch.allSucceeded();
    int missing = 0;
    for (const Chore& chore : job.lastChores()) {
        if (allSucceeded || folder.isDone(job, chore.picture))
            printResult(printable(job.pictures[chore.picture].file.native()) + "\n");
        else
            ++missing;
    }
    if (missing == 0)
        return;
    watch.printFailures();
    throw Error("{} of {} pictures {} missing. The same command sends only what is left to do; the logs are in {}",
                missing, job.pictures.size(), missing == 1 ? "is" : "are",
                folder.logFile({}, 1).parent_path().string());
}

} // namespace raystage
