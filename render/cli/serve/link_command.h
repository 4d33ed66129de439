#pragma once

#include "render/cli/commands.h"

namespace raystage {

void addLinkCommand(CLI::App& app);

} // namespace raystage
