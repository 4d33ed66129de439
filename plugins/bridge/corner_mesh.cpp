#include "plugins/bridge/corner_mesh.h"

#include "scenegraph/schema/limits.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace raystage::bridge {
namespace {

constexpr std::uint32_t none = UINT32_MAX, mostSlots = 1 << 16;

template <class Visit>
void forEachAttribute(const CornerMesh& from, MeshData& to, Visit visit) {
    visit(from.normals, to.normals, "normals");
    visit(from.uvs, to.uvs, "UVs");
    visit(from.secondUvs, to.secondUvs, "second UVs");
    visit(from.colors, to.colors, "colours");
}

class Welder {
public:
    explicit Welder(const CornerMesh& mesh)
        : from_(mesh), corners_(mesh.cornerVertices.empty() ? mesh.positions.size() : mesh.cornerVertices.size()) {
        check();
        ofCorner_.assign(corners_, none);
        newest_.assign(mesh.positions.size(), none);
        to_.positions.reserve(mesh.positions.size() + 1);
        forEachAttribute(
            from_, to_, [&](auto given, auto& kept, auto) { kept.reserve(given.empty() ? 0 : mesh.positions.size()); });
    }

    MeshData weld(Warnings& warnings) && {
        const std::vector<bool> isKept = keptTriangles();
        if (const auto lost = std::count(isKept.begin(), isKept.end(), false); lost > 0)
            warnings.push_back(fmt::format("triangles with a position that is not finite are left out: {}", lost));

        // A counting sort, in which each slot's end moves up from its start.
        std::vector<std::uint32_t> counts(from_.materialSlots.empty() ? 1 : std::ranges::max(from_.materialSlots) + 1);
        for (std::size_t at = 0; at < isKept.size(); ++at)
            counts[slotOf(at)] += isKept[at];
        to_.slotEnds.resize(counts.size());
        std::exclusive_scan(counts.begin(), counts.end(), to_.slotEnds.begin(), 0u);
        to_.triangles.resize(to_.slotEnds.back() + counts.back());
        for (std::size_t at = 0; at < isKept.size(); ++at)
            if (const glm::uvec3 corners = from_.triangles[at]; isKept[at])
                to_.triangles[to_.slotEnds[slotOf(at)]++] = {welded(corners.x), welded(corners.y), welded(corners.z)};

        forEachAttribute(from_, to_, [](auto, auto& kept, auto) {
            for (auto& value : kept)
                for (int part = 0; part < value.length(); ++part)
                    value[part] = std::isfinite(value[part]) ? value[part] : 0;
        });
        return std::move(to_);
    }

private:
    void check() {
        limits::checkMeshSize(corners_, from_.triangles.size());
        forEachAttribute(from_, to_, [&](auto given, auto&, const char* name) {
            if (!given.empty() && given.size() != corners_)
                throw Error("it has {} corners and {} {}", corners_, given.size(), name);
        });
        if (!from_.materialSlots.empty() && from_.materialSlots.size() != from_.triangles.size())
            throw Error("it has {} triangles and {} material slots", from_.triangles.size(),
                        from_.materialSlots.size());
        if (std::ranges::any_of(from_.materialSlots, [](std::uint32_t slot) { return slot >= mostSlots; }))
            throw Error("a triangle's material slot is not below {}", mostSlots);
        if (std::ranges::any_of(from_.cornerVertices, [&](auto vertex) { return vertex >= from_.positions.size(); }))
            throw Error("a corner uses a vertex that the mesh does not have");
        if (std::ranges::any_of(from_.triangles, [&](glm::uvec3 t) { return std::max({t.x, t.y, t.z}) >= corners_; }))
            throw Error("a triangle uses a corner that the mesh does not have");
    }

    std::uint32_t slotOf(std::size_t triangle) const {
        return from_.materialSlots.empty() ? 0 : from_.materialSlots[triangle];
    }

    std::uint32_t vertexOf(std::uint32_t corner) const {
        return from_.cornerVertices.empty() ? corner : from_.cornerVertices[corner];
    }

    std::vector<bool> keptTriangles() const {
        const auto isFinite = [](glm::vec3 p) { return std::isfinite(p.x + p.y + p.z); };
        std::vector<bool> isKept(from_.triangles.size(), true);
        if (!std::ranges::all_of(from_.positions, isFinite))
            for (std::size_t at = 0; at < isKept.size(); ++at)
                for (const int side : {0, 1, 2})
                    isKept[at] = isKept[at] && isFinite(from_.positions[vertexOf(from_.triangles[at][side])]);
        return isKept;
    }

    std::uint32_t welded(std::uint32_t corner) {
        std::uint32_t& known = ofCorner_[corner];
        return known != none ? known : known = findOrAdd(corner);
    }

    std::uint32_t findOrAdd(std::uint32_t corner) {
        // Without a bound, the tip of a cone with a million sides would take a million times as long.
        constexpr int mostTries = 12;
        const std::uint32_t vertex = vertexOf(corner);
        std::uint32_t candidate = newest_[vertex];
        for (int tries = 0; candidate != none && tries < mostTries; ++tries, candidate = older_[candidate]) {
            bool isAlike = true;
            forEachAttribute(from_, to_, [&](auto given, auto& kept, auto) {
                isAlike = isAlike && (given.empty() || given[corner] == kept[candidate]);
            });
            if (isAlike)
                return candidate;
        }
        older_.push_back(newest_[vertex]);
        to_.positions.push_back(from_.positions[vertex]);
        forEachAttribute(from_, to_, [&](auto given, auto& kept, auto) {
            if (!given.empty())
                kept.push_back(given[corner]);
        });
        return newest_[vertex] = to_.positions.size() - 1;
    }

    const CornerMesh& from_;
    std::size_t corners_;
    MeshData to_;
    std::vector<std::uint32_t> ofCorner_;
    /// The welded vertices that share a given one form a list, from its newest to ever older ones.
    std::vector<std::uint32_t> newest_, older_;
};

} // namespace

Mesh weld(const CornerMesh& mesh, Warnings& warnings) {
    return Mesh(Welder(mesh).weld(warnings));
}

} // namespace raystage::bridge
