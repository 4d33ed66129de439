#include "render/cli/commands.h"

namespace raystage {

void addPluginCommands(CLI::App& /*app*/) {}

} // namespace raystage
