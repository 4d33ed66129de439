#include "gui/shell/workbench.h"

namespace raystage {

void installLibrary(const Workbench& /*bench*/) {}

} // namespace raystage
