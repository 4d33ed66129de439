#include "render/cli/farm/slurm.h"

#include "render/cli/commands.h"
#include "render/cli/terminal.h"
#include "scenegraph/io/files.h"

#include <CLI/CLI.hpp>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace raystage::slurm {
namespace {

using Words = std::vector<std::string>;

struct Outcome {
    bool succeeded;
    QString output;
    std::string messages; ///< on one line
};

Outcome run(const Words& command) {
    QStringList words;
    std::ranges::transform(command, std::back_inserter(words), QString::fromStdString);
    // The user's own filters would hide our tasks.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : environment.keys())
        if (name.startsWith("SQUEUE_"))
            environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(words.front(), words.sliced(1));
    if (!process.waitForFinished(-1))
        throw Error("{} cannot be run: {}", command.front(), process.errorString().toStdString());
    return {process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0, process.readAllStandardOutput(),
            process.readAllStandardError().trimmed().replace('\n', "; ").toStdString()};
}

void addIfGiven(Words& command, std::string_view option, const std::string& value) {
    if (!value.empty())
        command.push_back(fmt::format("{}={}", option, value));
}

Outcome runOn(const Array& array, Words command) {
    addIfGiven(command, "--clusters", array.cluster);
    return run(command);
}

std::filesystem::path scriptOf(const Options& options) {
    return options.script.empty() ? moduleFolder() / "slurm.sh" : std::filesystem::absolute(options.script);
}

} // namespace

void addSbatchOption(CLI::App& command, const std::string& flag, Words& options, const std::string& help) {
    // sbatch would take any other word for the script, and all that follows for its arguments.
    const auto checkForm = [flag](const std::string& option) {
        if (!option.starts_with("--") || option == "--")
            throw UsageError("{} {}: expected a long option with its value, such as --qos=high", flag, option);
    };
    command.add_option(flag, options, help)->type_name("OPTION")->allow_extra_args(false)->take_all()->each(checkForm);
}

void Options::addTo(CLI::App& command) {
    const auto count = CLI::Range(1, 1'000'000).description("");
    command.add_option("--partition", partition, "Slurm's partition.")->type_name("NAME");
    command.add_option("--time-limit", timeLimit, "Slurm's limit for each task, such as 30 (minutes) or 2:00:00.")
        ->type_name("TIME");
    command.add_option("--cpus", cpus, "For each task.")->type_name("N")->check(count);
    command.add_option("--memory", memory, "For each task, such as 8G.")->type_name("SIZE");
    command.add_option("--at-once", atOnce, "Run at most this many tasks at a time.")->type_name("N")->check(count);
    command.add_option("--script", script, "A job script in place of the usual one.")->type_name("FILE");
    addSbatchOption(command, "--sbatch", extra,
                    "Any option of sbatch, such as --sbatch=--account=lab. May be repeated.");
}

void Options::check() const {
    checkReadable(scriptOf(*this));
    if (QStandardPaths::findExecutable("sbatch").isEmpty())
        throw Error("sbatch is not on PATH; run this on a machine of a Slurm cluster, or use `raystage render`");
}

Array submit(const Submission& submission, const Options& options) {
    // Of two options the later counts, so the user's stand after our suggestions and before what the job depends on.
    Words command{"sbatch", "--job-name=" + submission.name, "--requeue", "--output=/dev/null"};
    addIfGiven(command, "--partition", options.partition);
    addIfGiven(command, "--time", options.timeLimit);
    addIfGiven(command, "--mem", options.memory);
    addIfGiven(command, "--cpus-per-task", options.cpus > 0 ? std::to_string(options.cpus) : "");
    command.insert(command.end(), options.extra.begin(), options.extra.end());
    command.insert(command.end(), submission.extra.begin(), submission.extra.end());
    command.insert(command.end(), {"--parsable", "--nodes=1", fmt::format("--array=1-{}", submission.tasks)});
    if (options.atOnce > 0)
        command.back() += fmt::format("%{}", options.atOnce);
    if (submission.after) {
        // With afterok, one failed task would leave it in the queue for ever.
        command.push_back("--dependency=afterany:" + submission.after->id);
        addIfGiven(command, "--clusters", submission.after->cluster);
    }
    command.push_back(scriptOf(options));
    command.insert(command.end(), submission.arguments.begin(), submission.arguments.end());

    const Outcome outcome = run(command);
    if (!outcome.succeeded)
        throw Error("Slurm refused the job: {}", outcome.messages);
    if (!outcome.messages.empty())
        printMessage(outcome.messages);
    static const QRegularExpression answer(R"(^([0-9]+)(?:;(\S+))?$)", QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = answer.match(outcome.output);
    if (!match.hasMatch())
        throw Error("sbatch gave no job's number, but \"{}\"", outcome.output.toStdString());
    return {match.captured(1).toStdString(), match.captured(2).toStdString(), submission.tasks};
}

void cancel(const Array& array) {
    if (const Outcome outcome = runOn(array, {"scancel", array.id}); !outcome.succeeded)
        throw Error("job {} cannot be cancelled: {}", array.id, outcome.messages);
}

bool TaskState::hasEnded() const {
    static constexpr std::array ends{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                                     "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
    return std::ranges::count(ends, name) != 0;
}

std::map<int, TaskState> statesOf(const Array& array) {
    const Outcome outcome = runOn(
        array, {"squeue", "--noheader", "--all", "--array", "--states=all", "--format=%K|%T|%r", "--jobs=" + array.id});
    if (!outcome.succeeded && outcome.messages.find("Invalid job id") == std::string::npos)
        throw Error("Slurm cannot be asked about job {}: {}", array.id, outcome.messages);
    static const QRegularExpression row(R"(^([0-9]+)\|(\w+)\|(.*)$)", QRegularExpression::MultilineOption);
    std::map<int, TaskState> states;
    for (const QRegularExpressionMatch& match : row.globalMatch(outcome.output))
        states[match.captured(1).toInt()] = {match.captured(2).toStdString(), match.captured(3).toStdString()};
    return states;
}

} // namespace raystage::slurm
