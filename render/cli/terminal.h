#pragma once

#include "render/engine/final_render.h"

namespace raystage {

/// Text from a file with its control characters escaped, so that it cannot steer the terminal.
std::string printable(std::string_view text);

/// One line on standard error.
void printMessage(std::string_view message);
void printWarnings(const std::filesystem::path& file, const Warnings& warnings);

/// Writes to standard output, and throws if that fails.
void printResult(std::string_view text);

/// A line on standard error that is redrawn in place and wiped at the end. Silent unless that is a terminal.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::string_view step) const;
    void show(const Progress& progress) const;

private:
    bool isTerminal_;
};

} // namespace raystage
