#pragma once

#include "scenegraph/model/scene.h"
#include "scenegraph/schema/model_record.h"

namespace raystage {

using Parts = std::vector<ImportedPart>;

/// A model's materials, and then its nodes with each before its children. They have the model's own IDs.
Parts partsOf(const Scene& model);

/// 0 for the default. An image counts by its file's name, so that moving or relinking it changes nothing.
std::uint64_t fingerprintOf(const Entity& entity, const Property& property);
std::uint64_t fingerprintOf(const ImportedPart& part, const Property& property);

/// For each of the new parts, the place of the old part that it is a version of, or ImportedPart::none.
std::vector<int> matchParts(const Parts& old, const Parts& now);

} // namespace raystage
