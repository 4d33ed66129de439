#pragma once

#include "scenegraph/schema/property.h"

#include <map>
#include <optional>

namespace raystage {

/// A node or a material as its model last gave it. Re-import compares with this to tell who has changed what.
struct ImportedPart {
    using Box = std::array<glm::vec3, 2>; ///< the least and the greatest corner
    static constexpr int none = -1;

    Id id = Id::None; ///< what it became in the scene, where it may since have been deleted
    Kind kind = Kind::Group;
    std::string name;
    int parent = none;                                 ///< a place in the list of parts, before this one's
    std::vector<int> materials;                        ///< likewise, for each slot
    Box ownBox{}, boxInModel{};                        ///< of a mesh
    std::map<std::string, std::uint64_t> fingerprints; ///< of each value that is not the default, by key

    bool operator==(const ImportedPart&) const = default;
};

/// Where a group came from, and all that is needed to import it again.
struct ModelRecord {
    static constexpr std::array<std::string_view, 3> upAxes{"automatic", "y", "z"};

    std::filesystem::path file;
    std::optional<double> metresPerUnit; ///< none means automatic
    int upAxis = 0;                      ///< a place in `upAxes`
    bool isGrounded = false;
    std::vector<std::filesystem::path> sideFiles;
    std::vector<std::string> report; ///< a sentence each
    std::vector<ImportedPart> parts;

    bool operator==(const ModelRecord&) const = default;
};

} // namespace raystage
