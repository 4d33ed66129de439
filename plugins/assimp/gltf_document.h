#pragma once

#include "plugins/assimp/model.h"

#include <deque>

namespace raystage::importer {

struct Numbers {
    std::vector<float> values;
    std::size_t width = 1; ///< of one element
};

/// The JSON and the buffers of a .gltf or .glb file. Functions throw if the file is cut off or points outside itself.
class GltfDocument {
public:
    explicit GltfDocument(Job& job);

    Json json;

    /// An item of one of the top-level lists.
    const Json& item(const std::string& list, const Json& index) const;
    std::string_view bufferView(const Json& index) const;
    /// Every component of every element of an accessor, whatever its type, with sparse values in place.
    Numbers numbers(const Json& accessorIndex) const;
    std::vector<std::uint32_t> indices(const Json& accessorIndex) const;

private:
    std::string_view splitGlb(std::string_view file);
    void loadBuffers(Job& job);
    std::string_view rangeOf(const Json& view) const;
    std::string_view keep(std::string bytes);

    std::deque<std::string> storage_;
    std::string_view glbBuffer_;
    std::vector<std::string_view> buffers_;
    mutable std::map<std::size_t, std::string> unpackedViews_;
};

/// Nothing if the URI names a file.
std::optional<std::string> bytesOfDataUri(const std::string& uri);
std::string pathOfUri(std::string_view uri);

/// An empty object if there is no such member.
const Json& memberOf(const Json& object, std::string_view key);
const Json& extensionOf(const Json& object, std::string_view name);
glm::dvec3 vectorOf(const Json& object, const std::string& key, glm::dvec3 usual);

} // namespace raystage::importer
