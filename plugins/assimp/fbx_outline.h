#pragma once

#include "plugins/assimp/fbx_records.h"

#include <glm/vec3.hpp>

#include <map>
#include <string>

namespace raystage::importer {

/// A model, a material, a texture or anything else in an FBX file's Objects.
struct FbxObject {
    struct Source {
        const FbxObject* object;
        std::string_view property; ///< empty if it is connected to the object as a whole
    };

    const FbxRecord* record;
    const FbxRecord* defaults; ///< the file's template for its type
    std::string name;
    std::string_view subtype;    ///< such as Mesh, Camera or Skin
    std::vector<Source> sources; ///< what is connected to it, in the file's order

    /// Null if neither the object nor its template has it.
    const FbxRecord* property(std::string_view key) const;
    /// Whether the object itself sets it.
    bool sets(std::string_view key) const;
    double number(std::string_view key, double usual) const;
    glm::dvec3 vector(std::string_view key, glm::dvec3 usual) const;
    std::string_view text(std::string_view key) const;
    /// The objects with this record name that are connected to it as a whole.
    std::vector<const FbxObject*> all(std::string_view type) const;
};

/// The objects of an FBX file and their connections. It points into the bytes that it was made from.
class FbxOutline {
public:
    explicit FbxOutline(std::string_view bytes);
    FbxOutline(const FbxOutline&) = delete;
    FbxOutline& operator=(const FbxOutline&) = delete;

    const FbxObject& root() const { return objects_.at(0); }
    const FbxObject& settings() const { return settings_; }
    std::vector<const FbxObject*> all(std::string_view type) const;
    bool isBinary() const { return isBinary_; }
    bool isFromBlender() const;

private:
    const FbxRecord& templateFor(const FbxRecord& object) const;

    bool isBinary_;
    FbxRecord top_;
    FbxObject settings_;
    std::map<std::int64_t, FbxObject> objects_;
};

} // namespace raystage::importer
