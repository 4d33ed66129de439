#pragma once

#include "scenegraph/schema/entity.h"
#include "scenegraph/schema/model_record.h"

namespace raystage {

/// Makes a copy refer to the copies of its materials, and of the parts that it was imported with.
inline void renumberReferences(Entity& copy, const std::function<Id(Id)>& renumbered) {
    if (copy.given(keys::shape::materials)) {
        std::vector<Id> materials = copy.get(keys::shape::materials);
        for (Id& material : materials)
            material = renumbered(material);
        copy.set(keys::shape::materials, materials);
    }
    if (const ModelLink& link = copy.get(keys::group::source); !link.empty()) {
        ModelRecord record = *link;
        for (ImportedPart& part : record.parts)
            part.id = renumbered(part.id);
        copy.set(keys::group::source, ModelLink(std::move(record)));
    }
}

} // namespace raystage
