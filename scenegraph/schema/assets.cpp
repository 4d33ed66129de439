#include "scenegraph/schema/assets.h"

#include "scenegraph/schema/error.h"
#include "scenegraph/schema/launch.h"
#include "scenegraph/schema/limits.h"
#include "scenegraph/schema/model_record.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <mutex>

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
    limits::checkMeshSize(vertices, mesh.triangles.size());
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

void addBox(MeshData& mesh, glm::vec3 least, glm::vec3 greatest) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int corner = 0; corner < 8; ++corner)
        mesh.positions.push_back(mix(least, greatest, glm::bvec3(corner & 1, corner & 2, corner & 4)));
    for (const glm::uvec4 face :
         {glm::uvec4(0, 2, 3, 1), {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}) {
        mesh.triangles.push_back(first + glm::uvec3(face[0], face[1], face[2]));
        mesh.triangles.push_back(first + glm::uvec3(face[0], face[2], face[3]));
    }
}

} // namespace

void limits::checkMeshSize(std::uint64_t vertices, std::uint64_t triangles) {
    if (triangles > meshTriangles)
        throw Error("a mesh has {} triangles, and the limit is {}", triangles, meshTriangles);
    if (vertices > meshVertices)
        throw Error("a mesh has {} vertices, and the limit is {}", vertices, meshVertices);
}

std::size_t MeshData::byteCount() const {
    std::size_t count = 0;
    forEachArray(*this, [&](const auto& array) { count += array.size() * sizeof array[0]; });
    return count;
}

std::string digestOfBytes(std::string_view bytes) {
    return digestOf(bytes);
}

std::filesystem::path linkTo(const std::filesystem::path& file) {
    const std::filesystem::path absolute = std::filesystem::absolute(file);
    std::error_code unreachable;
    const std::filesystem::path folder = std::filesystem::weakly_canonical(absolute.parent_path(), unreachable);
    return unreachable ? absolute.lexically_normal() : folder / file.filename();
}

struct Mesh::Variants {
    std::mutex mutex;
    std::vector<std::pair<VariantKey, Mesh>> recent; ///< the newest is last
};

Mesh::Mesh() {
    static const auto nothing = std::make_shared<const Shared>(Shared{.variants = std::make_shared<Variants>()});
    shared_ = nothing;
}

Mesh::Mesh(MeshData data) : Mesh(std::move(data), {}) {}

Mesh::Mesh(MeshData data, const std::filesystem::path& missingFile) {
    if (data.slotEnds.empty())
        data.slotEnds = {static_cast<std::uint32_t>(data.triangles.size())};
    // Tracers share these positions, and read the last one with a 16-byte load.
    data.positions.reserve(data.positions.size() + 1);
    std::future<void> checked = std::async(launchFor(data.byteCount()), check, std::cref(data));
    std::string digest =
        digestOf(data.positions, data.normals, data.uvs, data.triangles, data.slotEnds, data.secondUvs, data.colors);
    checked.get();
    if (!missingFile.empty())
        digest = digestOf(digest, missingFile.native());
    shared_ =
        std::make_shared<const Shared>(std::move(data), std::move(digest), missingFile, std::make_shared<Variants>());
}

Mesh Mesh::missing(const std::filesystem::path& file, glm::vec3 least, glm::vec3 greatest) {
    const float thickness = distance(glm::dvec3(least), glm::dvec3(greatest)) / 100;
    MeshData edges;
    for (int axis = 0; axis < 3; ++axis) {
        for (int side = 0; side < 4; ++side) {
            glm::bvec3 isFar(false);
            isFar[(axis + 1) % 3] = side & 1;
            isFar[(axis + 2) % 3] = side & 2;
            const glm::vec3 start = mix(least, greatest, isFar);
            isFar[axis] = true;
            addBox(edges, start - thickness, mix(least, greatest, isFar) + thickness);
        }
    }
    return {std::move(edges), linkTo(file)};
}

Mesh Mesh::variant(const VariantKey& key, const std::function<MeshData()>& make) const {
    constexpr std::size_t mostRemembered = 4;
    const std::scoped_lock lock(shared_->variants->mutex);
    auto& recent = shared_->variants->recent;
    if (const auto found = std::ranges::find(recent, key, &std::pair<VariantKey, Mesh>::first); found != recent.end()) {
        std::rotate(found, found + 1, recent.end());
        return recent.back().second;
    }
    if (recent.size() == mostRemembered)
        recent.erase(recent.begin());
    return recent.emplace_back(key, Mesh(make())).second;
}

ImageSource ImageSource::linked(const std::filesystem::path& file) {
    ImageSource image;
    image.name_ = linkTo(file);
    return image;
}

ImageSource ImageSource::missingEmbedded(const std::filesystem::path& file) {
    ImageSource image = linked(file);
    image.isEmbedded_ = true;
    return image;
}

bool ImageSource::isMissing() const {
    std::error_code unknown;
    return isFile() && !bytes_ && (isEmbedded_ || !std::filesystem::is_regular_file(name_, unknown));
}

ImageSource ImageSource::atRevision(unsigned revision) const {
    ImageSource image = *this;
    image.revision_ = revision;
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
    image.isEmbedded_ = true;
    return image;
}

ModelLink::ModelLink(ModelRecord record) : record_(std::make_shared<const ModelRecord>(std::move(record))) {}

bool ModelLink::operator==(const ModelLink& other) const {
    return record_ == other.record_ || (record_ && other.record_ && *record_ == *other.record_);
}

} // namespace raystage
