#include "scenegraph/io/mesh_file.h"

#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"
#include "scenegraph/schema/launch.h"
#include "scenegraph/schema/limits.h"

#include <unistd.h>

#include <bit>
#include <cstdio>
#include <utility>

namespace raystage {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");
constexpr std::string_view signature = "RSMESH01";

/// Copies bytes from an offset that is known to lie inside. Several threads may call it at once.
using ReadAt = std::function<void(std::uint64_t offset, void* to, std::size_t size)>;

/// Finds how long each array is, so that a bad mesh is refused before any memory is spent on it.
std::vector<std::uint64_t> readCounts(std::uint64_t size, const ReadAt& read) {
    std::string start(std::min(size, signature.size()), '\0');
    read(0, start.data(), start.size());
    if (start != signature)
        throw Error("this is not a Raystage mesh");
    std::uint64_t offset = signature.size();
    const auto skip = [&](std::uint64_t count, std::size_t itemSize) {
        if (count > (size - offset) / itemSize)
            throw Error("the mesh is cut off");
        return std::exchange(offset, offset + count * itemSize);
    };
    std::vector<std::uint64_t> counts;
    const MeshData layout;
    forEachArray(layout, [&]<class Item>(const std::vector<Item>&) {
        std::uint64_t& count = counts.emplace_back();
        read(skip(1, sizeof count), &count, sizeof count);
        skip(count, sizeof(Item));
        const bool isTriangles = std::is_same_v<Item, glm::uvec3>;
        limits::checkMeshSize(isTriangles ? 0 : count, isTriangles ? count : 0);
    });
    if (offset != size)
        throw Error("the mesh has {} bytes too many", size - offset);
    return counts;
}

Mesh decode(std::uint64_t size, const ReadAt& read) {
    const std::vector<std::uint64_t> counts = readCounts(size, read);
    MeshData mesh;
    std::uint64_t offset = signature.size();
    auto count = counts.begin();
    std::vector<std::future<void>> readings;
    forEachArray(mesh, [&]<class Item>(std::vector<Item>& array) {
        const std::uint64_t items = *count++, bytes = items * sizeof(Item), start = offset + sizeof items;
        offset = start + bytes;
        readings.push_back(std::async(launchFor(bytes), [=, &array, &read] {
            array.reserve(items + 1); // saves Mesh from moving the positions to pad them
            array.resize(items);
            read(start, array.data(), bytes);
        }));
    });
    for (std::future<void>& reading : readings)
        reading.get();
    return Mesh(std::move(mesh));
}

} // namespace

std::size_t encodedSizeOf(const MeshData& mesh) {
    std::size_t size = signature.size() + mesh.byteCount();
    forEachArray(mesh, [&](const auto&) { size += sizeof(std::uint64_t); });
    return size;
}

std::string encodeMesh(const MeshData& mesh) {
    std::string bytes(signature);
    bytes.reserve(encodedSizeOf(mesh));
    forEachArray(mesh, [&](const auto& array) {
        const std::uint64_t count = array.size();
        bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
        bytes.append(reinterpret_cast<const char*>(array.data()), count * sizeof array[0]);
    });
    return bytes;
}

Mesh decodeMesh(std::string_view bytes) {
    return decode(bytes.size(), [&](std::uint64_t offset, void* to, std::size_t size) {
        bytes.copy(static_cast<char*>(to), size, offset);
    });
}

Mesh loadMesh(const std::filesystem::path& file) {
    checkReadable(file);
    return concerning(file, [&] {
        const std::unique_ptr<FILE, int (*)(FILE*)> input(std::fopen(file.c_str(), "rbe"), std::fclose);
        return decode(std::filesystem::file_size(file), [&](std::uint64_t offset, void* to, std::size_t size) {
            // One call reads at most 2 GB.
            for (ssize_t got = 0; size > 0; offset += got, size -= got, to = static_cast<char*>(to) + got)
                if (got = input ? pread(fileno(input.get()), to, size, offset) : 0; got <= 0)
                    throw Error("the mesh cannot be read to its end");
        });
    });
}

} // namespace raystage
