#pragma once

#include "plugins/host/import.h"
#include "scenegraph/schema/model_record.h"

namespace raystage {

/// The request that a model was read with, and all that a scene keeps of the report on that.
ModelRecord withReport(ModelRecord request, const ImportReport& report);

} // namespace raystage
