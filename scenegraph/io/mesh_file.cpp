#include "scenegraph/io/mesh_file.h"

#include "scenegraph/schema/error.h"

#include <bit>
#include <cstring>

namespace raystage {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");
constexpr std::string_view signature = "RSMESH01";

template <class Data, class Visit>
void forEachArray(Data& mesh, Visit visit) {
    visit(mesh.positions);
    visit(mesh.normals);
    visit(mesh.uvs);
    visit(mesh.triangles);
    visit(mesh.slotEnds);
    visit(mesh.secondUvs);
    visit(mesh.colors);
}

} // namespace

std::string encodeMesh(const MeshData& mesh) {
    std::string bytes(signature);
    forEachArray(mesh, [&](const auto& array) {
        const std::uint64_t count = array.size();
        bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
        bytes.append(reinterpret_cast<const char*>(array.data()), count * sizeof array[0]);
    });
    return bytes;
}

Mesh decodeMesh(std::string_view bytes) {
    if (!bytes.starts_with(signature))
        throw Error("this is not a Raystage mesh");
    bytes.remove_prefix(signature.size());
    const auto take = [&](std::uint64_t count, std::size_t itemSize) {
        if (count > bytes.size() / itemSize)
            throw Error("the mesh is cut off");
        const std::string_view taken = bytes.substr(0, count * itemSize);
        bytes.remove_prefix(taken.size());
        return taken;
    };

    MeshData mesh;
    forEachArray(mesh, [&](auto& array) {
        std::uint64_t count = 0;
        take(1, sizeof count).copy(reinterpret_cast<char*>(&count), sizeof count);
        const std::string_view items = take(count, sizeof array[0]);
        array.reserve(count + 1); // saves Mesh from moving the positions to pad them
        array.resize(count);
        items.copy(reinterpret_cast<char*>(array.data()), items.size());
    });
    if (!bytes.empty())
        throw Error("the mesh has {} bytes too many", bytes.size());
    return Mesh(std::move(mesh));
}

} // namespace raystage
