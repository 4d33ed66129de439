#include "plugins/exporters/mtl_writer.h"
#include "plugins/exporters/projected_uvs.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/primitives.h"
#include "scenegraph/schema/srgb.h"

#include <QFile>
#include <QSaveFile>

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// Streams the text out, since it is several times the size of the scene.
class ObjWriter {
public:
    ObjWriter(ExportJob& job, const fs::path& library) : job_(job), device_(QFile::decodeName(job.file.c_str())) {
        check(device_.open(QIODevice::WriteOnly));
        print("# Raystage\nmtllib {}\n", library.filename().string());
    }

    void add(const PlacedNode& shape, MtlWriter& materials) {
        const Mesh own = meshOf(*shape.node);
        const bool projects = needsProjectedUvs(job_.scene, *shape.node);
        const MeshData mesh =
            transformed(projects ? withProjectedUvs(*own, scaleOf(shape.toWorld)) : *own, zUpToYUp * shape.toWorld);
        print("o {}\n", words_(shape.node->name()));
        addVertices(mesh);
        print("s {}\n", mesh.normals.empty() ? "off" : "1");
        for (std::size_t slot = 0, index = 0; slot < mesh.slotEnds.size(); ++slot) {
            if (index < mesh.slotEnds[slot])
                print("usemtl {}\n", materials.nameOf(job_.scene.find(materialNamedBy(*shape.node, slot))));
            for (; index < mesh.slotEnds[slot]; ++index)
                addFace(mesh, mesh.triangles[index]);
        }
        firstPosition_ += mesh.positions.size();
        firstUv_ += mesh.uvs.size();
        firstNormal_ += mesh.normals.size();
    }

    void flush() {
        check(device_.write(pending_.data(), std::ssize(pending_)) == std::ssize(pending_) && device_.flush());
        pending_.clear();
    }

    void commit() { check(device_.commit()); }

private:
    void addVertices(const MeshData& mesh) {
        for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
            const glm::vec3 position = mesh.positions[index];
            print("v {} {} {}", position.x, position.y, position.z);
            for (int channel = 0; channel < 3 && !mesh.colors.empty(); ++channel)
                print(" {:.4f}", encodeSrgb(std::clamp(mesh.colors[index][channel], 0.0f, 1.0f)));
            print("\n");
        }
        for (const glm::vec2 uv : mesh.uvs)
            print("vt {} {}\n", uv.x, uv.y);
        for (const glm::vec3 normal : mesh.normals)
            print("vn {:.5f} {:.5f} {:.5f}\n", normal.x, normal.y, normal.z);
    }

    void addFace(const MeshData& mesh, glm::uvec3 triangle) {
        print("f");
        for (const std::uint32_t vertex : {triangle.x, triangle.y, triangle.z}) {
            print(" {}", firstPosition_ + vertex);
            if (!mesh.uvs.empty())
                print("/{}", firstUv_ + vertex);
            if (!mesh.normals.empty())
                print("{}/{}", mesh.uvs.empty() ? "/" : "", firstNormal_ + vertex);
        }
        print("\n");
    }

    template <class... Arguments>
    void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        constexpr std::size_t blockSize = 1 << 20;
        fmt::format_to(fmt::appender(pending_), format, std::forward<Arguments>(arguments)...);
        if (pending_.size() >= blockSize)
            flush();
    }

    void check(bool succeeded) const {
        if (!succeeded)
            throw Error("{}: cannot be written: {}", job_.file.string(), device_.errorString().toStdString());
    }

    ExportJob& job_;
    QSaveFile device_;
    fmt::memory_buffer pending_;
    UniqueWords words_;
    std::uint64_t firstPosition_ = 1, firstUv_ = 1, firstNormal_ = 1;
};

} // namespace

void writeObj(ExportJob& job) {
    const std::vector<PlacedNode> shapes = shapesToExport(job);
    const fs::path library = fs::path(job.file).replace_extension(".mtl");
    MtlWriter materials(job);
    ObjWriter geometry(job, library);
    for (const PlacedNode& shape : shapes)
        geometry.add(shape, materials);
    geometry.flush();
    for (const Family family : {Family::Camera, Family::Light})
        for (const PlacedNode& device : visibleNodes(job.scene, family))
            job.note("OBJ has no cameras or lights, so they were left out", *device.node);

    for (const auto& [path, image] : materials.images) {
        const fs::path file = job.file.parent_path() / path;
        std::error_code reportedByTheWrite;
        fs::create_directory(file.parent_path(), reportedByTheWrite);
        writeAtomically(file, *image.bytes());
    }
    writeAtomically(library, materials.text);
    geometry.commit();
}

} // namespace raystage
