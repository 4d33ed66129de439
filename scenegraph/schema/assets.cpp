#include "scenegraph/schema/assets.h"

#include "scenegraph/schema/error.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>

namespace raystage {
namespace {

/// The 128-bit XXH3 hash of the arrays' hashes, in hexadecimal.
template <class... Arrays>
std::string digestOf(const Arrays&... arrays) {
    const XXH128_hash_t parts[] = {XXH3_128bits(arrays.data(), arrays.size() * sizeof(arrays[0]))...};
    const XXH128_hash_t whole = XXH3_128bits(parts, sizeof(parts));
    return fmt::format("{:016x}{:016x}", whole.high64, whole.low64);
}

void check(const MeshData& mesh) {
    const std::size_t vertices = mesh.positions.size();
    const auto fits = [&](const auto& values) { return values.empty() || values.size() == vertices; };
    if (!fits(mesh.normals) || !fits(mesh.uvs))
        throw Error("a mesh has {} positions, {} normals and {} UVs", vertices, mesh.normals.size(), mesh.uvs.size());
    if (!fits(mesh.secondUvs) || !fits(mesh.colors))
        throw Error("a mesh has {} positions, {} second UVs and {} colours", vertices, mesh.secondUvs.size(),
                    mesh.colors.size());
    if (!std::ranges::all_of(mesh.positions, [](glm::vec3 p) { return std::isfinite(p.x + p.y + p.z); }))
        throw Error("a mesh has a position that is not a finite number");
    if (!std::ranges::all_of(mesh.triangles, [&](glm::uvec3 t) { return std::max({t.x, t.y, t.z}) < vertices; }))
        throw Error("a triangle uses a vertex that its mesh does not have");
    if (!std::ranges::is_sorted(mesh.slotEnds) || mesh.slotEnds.back() != mesh.triangles.size())
        throw Error("a mesh's material slots do not cover its triangles");
}

} // namespace

Mesh::Mesh() {
    static const auto nothing = std::make_shared<const Shared>();
    shared_ = nothing;
}

Mesh::Mesh(MeshData data) {
    if (data.slotEnds.empty())
        data.slotEnds = {static_cast<std::uint32_t>(data.triangles.size())};
    check(data);
    // Tracers share these positions, and read the last one with a 16-byte load.
    data.positions.reserve(data.positions.size() + 1);
    std::string digest =
        digestOf(data.positions, data.normals, data.uvs, data.triangles, data.slotEnds, data.secondUvs, data.colors);
    shared_ = std::make_shared<const Shared>(std::move(data), std::move(digest));
}

ImageSource ImageSource::linked(const std::filesystem::path& file) {
    ImageSource image;
    image.name_ = std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path()) / file.filename();
    return image;
}

ImageSource ImageSource::ofPattern(std::string_view name) {
    ImageSource image;
    image.name_ = name;
    return image.isFile() ? ImageSource() : image;
}

Pattern ImageSource::pattern() const {
    return static_cast<Pattern>(std::ranges::find(patternNames, name_) - patternNames.begin());
}

ImageSource ImageSource::embedded(std::string bytes, const std::string& extension) {
    // The extension comes from a model and ends up in a file name.
    const bool plain = !extension.empty() && extension.size() <= 8 &&
                       std::ranges::all_of(extension, [](unsigned char c) { return std::isalnum(c) != 0; });
    ImageSource image;
    image.name_ = digestOf(bytes) + "." + (plain ? extension : "image");
    image.bytes_ = std::make_shared<const std::string>(std::move(bytes));
    return image;
}

} // namespace raystage
