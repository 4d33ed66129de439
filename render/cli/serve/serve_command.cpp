#include "render/cli/commands.h"

namespace raystage {

void addServeCommand(CLI::App& /*app*/) {}

} // namespace raystage
