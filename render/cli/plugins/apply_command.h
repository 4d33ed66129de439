#pragma once

#include "render/cli/commands.h"

namespace raystage {

void addApplyCommand(CLI::App& app);

} // namespace raystage
