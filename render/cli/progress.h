#pragma once

#include "render/engine/final_render.h"

namespace CLI {
class App;
}

namespace raystage {

/// Adds `--progress`, which calls `setReporting`.
void addProgressOption(CLI::App& command);

/// Such as "[###   ]  50%".
std::string progressBar(double fraction);

/// Tells how far a run is, as a bar or as events.
class ProgressReport {
public:
    void expect(std::size_t files) { files_ = files; }

    void begin(const std::filesystem::path& file);
    /// A step whose length is not known.
    void show(const std::string& step);
    void show(const std::string& step, const Progress& progress);
    /// Each ends a file. `wrote` also prints the result.
    void wrote(const RenderResult& result);
    void skipped(const std::filesystem::path& file);

private:
    void announce(const std::string& step, const Progress& progress);
    int percent() const;

    std::filesystem::path file_;
    std::size_t files_ = 1, finished_ = 0;
    Progress latest_;
    std::pair<std::string, int> announced_;
};

} // namespace raystage
