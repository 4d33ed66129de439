#include "scenegraph/arrange/split.h"

#include "scenegraph/model/names.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/model/overrides.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace raystage {
namespace {

using Numbers = std::vector<std::uint32_t>;

struct Part {
    Mesh mesh;
    Numbers wholeSlots; ///< the whole mesh's slot for each of its own
};

/// A number for each triangle, which those that touch have in common.
Numbers islandsOf(const MeshData& mesh) {
    Numbers leaders(mesh.positions.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](std::uint32_t vertex) {
        while (leaders[vertex] != vertex)
            vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    const auto join = [&](std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = leaderOf(a), second = leaderOf(b);
        leaders[std::max(first, second)] = std::min(first, second);
    };
    // A vertex is repeated along seams and hard edges, so it is positions that say what is joined.
    Numbers byPosition = leaders;
    std::ranges::sort(byPosition, {}, [&](std::uint32_t vertex) {
        const glm::vec3 point = mesh.positions[vertex];
        return std::tuple(point.x, point.y, point.z);
    });
    for (std::size_t place = 1; place < byPosition.size(); ++place)
        if (mesh.positions[byPosition[place]] == mesh.positions[byPosition[place - 1]])
            join(byPosition[place], byPosition[place - 1]);
    for (const glm::uvec3 triangle : mesh.triangles) {
        join(triangle.x, triangle.y);
        join(triangle.x, triangle.z);
    }
    Numbers islands(mesh.triangles.size());
    std::ranges::transform(mesh.triangles, islands.begin(), [&](glm::uvec3 triangle) { return leaderOf(triangle.x); });
    return islands;
}

Numbers perTriangle(const MeshData& mesh, const Numbers& perSlot) {
    Numbers labels;
    for (std::size_t slot = 0; slot < perSlot.size(); ++slot)
        labels.resize(mesh.slotEnds[slot], perSlot[slot]);
    return labels;
}

Part partOf(const MeshData& whole, const Numbers& triangles) {
    MeshData data;
    Numbers wholeSlots;
    std::unordered_map<std::uint32_t, std::uint32_t> places;
    const auto placeOf = [&](std::uint32_t vertex) {
        const auto [entry, isNew] = places.try_emplace(vertex, data.positions.size());
        const auto take = [&](auto array) {
            if (!(whole.*array).empty())
                (data.*array).push_back((whole.*array)[vertex]);
        };
        if (isNew) {
            take(&MeshData::positions);
            take(&MeshData::normals);
            take(&MeshData::uvs);
            take(&MeshData::secondUvs);
            take(&MeshData::colors);
        }
        return entry->second;
    };
    for (const std::uint32_t triangle : triangles) {
        const std::uint32_t slot = std::ranges::upper_bound(whole.slotEnds, triangle) - whole.slotEnds.begin();
        if (wholeSlots.empty() || wholeSlots.back() != slot) {
            wholeSlots.push_back(slot);
            data.slotEnds.push_back(0);
        }
        const glm::uvec3 corners = whole.triangles[triangle];
        const glm::uvec3 renumbered{placeOf(corners.x), placeOf(corners.y), placeOf(corners.z)};
        data.triangles.push_back(renumbered);
        data.slotEnds.back() = data.triangles.size();
    }
    return {Mesh(std::move(data)), wholeSlots};
}

/// None if all triangles have the same label.
std::vector<Part> partsOf(const MeshData& whole, const Numbers& labels) {
    std::map<std::uint32_t, Numbers> byLabel;
    for (std::uint32_t triangle = 0; triangle < labels.size(); ++triangle)
        byLabel[labels[triangle]].push_back(triangle);
    std::vector<Part> parts;
    if (byLabel.size() > 1)
        for (const auto& [label, triangles] : byLabel)
            parts.push_back(partOf(whole, triangles));
    return parts;
}

class Splitter {
public:
    Splitter(const Scene& scene, SplitBy by) : scene_(scene), by_(by), names_(scene), next_(scene.nextId()) {}

    /// A node must come before its children.
    void split(const Entity& node) {
        if (node.kind != Kind::Mesh || !node.get(keys::shape::mesh).missingFile().empty())
            return;
        const std::vector<Part>& parts = partsFor(node);
        if (parts.empty())
            return;
        const Id group = groups_[node.id] = std::exchange(next_, next_ + 1);
        Entity holder(Kind::Group, group, groups_.contains(node.parent) ? groups_.at(node.parent) : node.parent);
        Entity piece(Kind::Mesh, Id::None, group);
        for (const auto& [property, value] : node.givenValues())
            if (!property->isInternal)
                (holder.info().has(*property) ? holder : piece).assign(*property, value);
        result_.edits.emplace_back(Add{holder});
        for (const Part& part : parts)
            add(piece, part, node);
        successions_.push_back({node.id, {group}});
        for (const Id child : scene_.childrenOf(node.id))
            result_.edits.emplace_back(Reparent{child, group});
        result_.edits.emplace_back(Remove{node.id});
    }

    Arrangement result() && {
        append(result_.edits, changeVariants(scene_, [this](Id, Overrides& overrides) { passOn(overrides); }));
        append(result_.edits, passOnTurning(scene_, successions_));
        return std::move(result_);
    }

private:
    struct Piece {
        Id id, whole;
        const Part* part;
    };

    void passOn(Overrides& overrides) const {
        for (const auto& [id, whole, part] : pieces_) {
            if (overrides.visibility.contains(whole))
                overrides.visibility[id] = true;
            const auto materials = overrides.materials.find(whole);
            for (const std::uint32_t slot : part->wholeSlots)
                if (materials != overrides.materials.end() && slot < materials->second.size())
                    overrides.materials[id].push_back(materials->second[slot]);
        }
        for (const auto& [whole, group] : groups_) {
            overrides.materials.erase(whole);
            if (const auto visibility = overrides.visibility.extract(whole))
                overrides.visibility[group] = visibility.mapped();
        }
    }

    /// Instances of one mesh go on sharing their parts.
    const std::vector<Part>& partsFor(const Entity& node) {
        const Mesh& mesh = node.get(keys::shape::mesh);
        Numbers slotLabels;
        std::map<Id, std::uint32_t> firstSlots;
        for (std::uint32_t slot = 0; by_ == SplitBy::Material && slot < mesh->slotEnds.size(); ++slot)
            slotLabels.push_back(firstSlots.try_emplace(materialIn(scene_, node, slot), slot).first->second);
        const auto [entry, isNew] = parts_.try_emplace({mesh.digest(), slotLabels});
        if (isNew)
            entry->second =
                partsOf(*mesh, by_ == SplitBy::Material ? perTriangle(*mesh, slotLabels) : islandsOf(*mesh));
        return entry->second;
    }

    void add(Entity piece, const Part& part, const Entity& whole) {
        std::vector<Id> materials(part.wholeSlots.size());
        std::ranges::transform(part.wholeSlots, materials.begin(),
                               [&](std::uint32_t slot) { return materialIn(scene_, whole, slot); });
        const Entity* material = by_ == SplitBy::Material ? scene_.find(materials.front()) : nullptr;
        const bool isNamedByMaterial = material && !material->name().empty() && !whole.name().empty();
        piece.id = std::exchange(next_, next_ + 1);
        piece.set(keys::name, names_.give(isNamedByMaterial ? whole.name() + " " + material->name() : whole.name()));
        piece.set(keys::shape::mesh, part.mesh).set(keys::shape::materials, materials);
        pieces_.push_back({piece.id, whole.id, &part});
        result_.results.push_back(piece.id);
        result_.edits.emplace_back(Add{std::move(piece)});
    }

    const Scene& scene_;
    SplitBy by_;
    NameGiver names_;
    Id next_;
    std::unordered_map<Id, Id> groups_; ///< by the mesh that each replaces
    std::map<std::pair<std::string, Numbers>, std::vector<Part>> parts_;
    std::vector<Piece> pieces_;
    std::vector<Succession> successions_;
    Arrangement result_;
};

} // namespace

Arrangement splitMeshes(const Scene& scene, const std::vector<Id>& nodes, SplitBy by) {
    Splitter splitter(scene, by);
    for (const Entity* node : branchesOf(scene, outermost(scene, nodes)))
        splitter.split(*node);
    return std::move(splitter).result();
}

} // namespace raystage
