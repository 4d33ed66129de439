#pragma once

#include "plugins/assimp/gltf_document.h"

namespace raystage::importer {

struct DracoMesh {
    std::vector<std::uint32_t> corners; ///< three for each triangle
    std::map<std::string, Numbers> attributes;
};

/// Nothing if the primitive is not compressed with Draco.
std::optional<DracoMesh> decodeDraco(const GltfDocument& document, const Json& primitive);

/// The meshopt extension of a buffer or a buffer view, under either of its names; empty if it has none.
const Json& meshoptOf(const Json& object);

/// The bytes of a buffer view, given its meshopt extension and the bytes that this points to.
std::string decodeMeshopt(const Json& extension, std::string_view packed);

} // namespace raystage::importer
