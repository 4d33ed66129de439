#pragma once

#include "plugins/host/import.h"
#include "scenegraph/model/objects.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace raystage {

/// A model that has been written to a scratch folder and imported.
struct Imported : LoadedInput {
    Imported(const Scratch& scratch, const std::string& name, std::string_view bytes, const ImportOptions& options = {})
        : LoadedInput(loadSceneOrModel(scratch.write(name, bytes), {}, options)) {}

    /// Throws unless exactly one entity has this name.
    const Entity& operator[](const std::string& name) const;
    const MeshData& meshOf(const std::string& node) const;
    const Entity& materialOf(const std::string& node, std::size_t slot = 0) const;
    /// Of one node's own faces, or with no name of everything.
    Bounds bounds(const std::string& node = {}) const;
    double area() const;
    std::uint64_t triangles() const;
    /// Where a camera or a light points.
    glm::dvec3 aimOf(const std::string& node) const;
    bool warnsOf(std::string_view words) const;
};

inline const ImportReport& reportOf(const LoadedInput& model) {
    if (!model.report)
        throw Error("the import has no report");
    return *model.report;
}

/// The cause that the import gives for refusing these bytes, after the file's name.
QString refusalOf(const std::string& name, std::string_view bytes);

/// The bytes of some numbers, as a binary format stores them.
template <class T>
std::string bytesOf(std::initializer_list<T> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

} // namespace raystage
