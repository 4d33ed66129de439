#pragma once

#include "plugins/host/manifest.h"
#include "plugins/host/scene_assembler.h"

#include <chrono>

namespace raystage {

/// What one run of a plugin can ask for.
struct PluginInput {
    const Plugin& plugin;
    const Options& options;
    std::filesystem::path file; ///< absolute
    std::vector<Id> selection;
    std::uint64_t width = 0, height = 0;
    std::vector<glm::vec4>* pixels = nullptr; ///< replaced only if a filter succeeds
};

/// Runs a plugin in a child process. The scene that it reads, and what it sends, are the assembler's.
/// Throws an Error with the cause, or Cancelled after a stop.
void converse(const PluginInput& input, SceneAssembler& assembler, const std::stop_token& stop);

/// Why a plugin cannot be used, or nothing. It finds out by loading the library in a child process.
std::string problemOf(const Plugin& plugin, const std::stop_token& stop = {},
                      std::chrono::milliseconds patience = std::chrono::seconds(30));

} // namespace raystage
