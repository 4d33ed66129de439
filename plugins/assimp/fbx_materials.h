#pragma once

#include "plugins/assimp/fbx_outline.h"
#include "plugins/assimp/model.h"

namespace raystage::importer {

/// Reads the classic materials, and the physically based ones of 3ds Max and Maya.
class FbxMaterials {
public:
    FbxMaterials(const FbxOutline& outline, Job& job);

    Material read(const FbxObject& source) const;

private:
    /// Nothing if it has no image.
    std::optional<Texture> textureOf(const FbxObject& connected, const Material& material) const;

    Job& job_;
    bool isFromBlender_;
    std::map<std::string, Image> embedded_; ///< by file name, since only one user of a file carries its bytes
};

} // namespace raystage::importer
