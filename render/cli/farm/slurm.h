#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

// Slurm, through its own commands. Each function throws an Error with what the command said.
namespace raystage::slurm {

/// A job array, whose tasks count from 1.
struct Array {
    std::string id, cluster; ///< the cluster is empty for the usual one
    int tasks = 0;
};

/// Adds a flag whose values go to sbatch. `options` must last as long as the command.
void addSbatchOption(CLI::App& command, const std::string& flag, std::vector<std::string>& options,
                     const std::string& help);

struct Options {
    std::string partition, timeLimit, memory, script;
    int cpus = 0, atOnce = 0;
    std::vector<std::string> extra; ///< for sbatch

    void addTo(CLI::App& command);
    /// Throws unless there is an sbatch to take them.
    void check() const;
};

struct Submission {
    std::string name;
    int tasks;
    std::vector<std::string> arguments; ///< of the job script
    std::optional<Array> after;         ///< it starts when that has ended, however it went
    std::vector<std::string> extra;     ///< for sbatch, after the shared ones
};

Array submit(const Submission& submission, const Options& options);
void cancel(const Array& array);

struct TaskState {
    std::string name, reason; ///< such as PENDING, and Resources

    bool hasEnded() const;
};

/// By task. Slurm forgets a task some minutes after its end, and at once if it is cancelled before its start.
std::map<int, TaskState> statesOf(const Array& array);

} // namespace raystage::slurm
