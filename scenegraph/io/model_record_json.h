#pragma once

#include "scenegraph/io/entity_json.h"

namespace raystage {

/// Reads an object, or just the name of a file. Throws if it is neither.
ModelLink modelLinkFromJson(const Json& json, const JsonLinks& links);
Json modelLinkToJson(const ModelLink& link, const JsonNames& names);

} // namespace raystage
