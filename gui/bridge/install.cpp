#include "gui/shell/workbench.h"

namespace raystage {

void installBridge(const Workbench& /*bench*/) {}

} // namespace raystage
