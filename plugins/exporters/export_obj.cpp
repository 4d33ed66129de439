#include "plugins/exporters/export_images.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/primitives.h"
#include "scenegraph/schema/srgb.h"

#include <QFile>
#include <QSaveFile>

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;
namespace {

using namespace keys::material;

/// In OBJ and MTL a name is one word, and things with one name are one thing.
class UniqueWords {
public:
    std::string operator()(std::string name) {
        std::ranges::replace_if(name, [](unsigned char c) { return c <= ' ' || c == '\\' || c == '#'; }, '_');
        const std::string stem = name.empty() ? "Unnamed" : name;
        for (name = stem; !uses_.emplace(name, 1).second;)
            name = fmt::format("{}_{}", stem, ++uses_[stem]);
        return name;
    }

private:
    std::map<std::string, int> uses_;
};

/// Writes the dialect of Blender, which also reads it best.
class MtlWriter {
public:
    explicit MtlWriter(ExportJob& job) : job_(job), packer_(job) {}

    /// Null is the plain grey of an empty slot.
    const std::string& nameOf(const Entity* material) {
        const auto [entry, isNew] = names_.try_emplace(material);
        if (isNew) {
            entry->second = words_(material ? material->name() : "Grey");
            text += fmt::format("\nnewmtl {}\n", entry->second);
            define(material ? asPrincipled(*material, job_) : Entity(Kind::Material));
        }
        return entry->second;
    }

    std::string text = "# Raystage\n";
    std::map<fs::path, ImageSource> images; ///< by path from the MTL

private:
    void define(const Entity& material) {
        const double gloss = 1 - material.get(roughness);
        text += fmt::format("Ns {0:.6g}\nKs {1:.6g} {1:.6g} {1:.6g}\nNi {2:.6g}\n", 1000 * gloss * gloss,
                            material.get(specular), material.get(ior));
        color(material, "Kd", material.get(baseColor), baseColorMap);
        color(material, "Ke", material.get(emission) * material.get(emissionStrength), emissionMap);
        share(material, "Pr", roughnessMap);
        share(material, "Pm", metallicMap);
        share(material, "Ps", sheenMap);
        text += fmt::format("Pc {:.6g}\nPcr {:.6g}\naniso {:.6g}\nanisor {:.6g}\nd {:.6g}\n", material.get(coat),
                            material.get(coatRoughness), material.get(anisotropy),
                            material.get(anisotropyRotation) / 360, material.get(alpha));
        if (material.get(transmission) > 0)
            text += fmt::format("Tf {0:.6g} {0:.6g} {0:.6g}\n", material.get(transmission));
        // Readers differ on which channel holds the opacity, so all of them do.
        map(material, "map_d", {{&alphaMap, &alphaMap, &alphaMap, &alphaMap}, false, glm::dvec4(material.get(alpha))});
        map(material, "map_Ks",
            {{&specularMap, &specularMap, &specularMap}, false, glm::dvec4(material.get(specular))});
        map(material, fmt::format("map_Bump -bm {:.6g}", material.get(normalStrength)), ImageRecipe::ofData(normalMap));
        for (const TextureSlot* slot :
             {&iorMap, &specularTintMap, &anisotropyMap, &anisotropyRotationMap, &transmissionMap, &coatMap,
              &coatRoughnessMap, &coatIorMap, &coatTintMap, &sheenRoughnessMap, &sheenTintMap, &bumpMap})
            noteIfSet(material, slot->image);
        for (const Property* property :
             std::initializer_list<const Property*>{&specularTint, &thinWalled, &absorptionColor, &coatIor, &coatTint,
                                                    &sheenRoughness, &sheenTint, &alphaCutoff})
            noteIfSet(material, *property);
    }

    void noteIfSet(const Entity& material, const Property& property) {
        if (material.value(property) != property.defaultValue)
            job_.note(fmt::format("MTL has no {}, so it was left out", property.key), material);
    }

    void color(const Entity& material, const std::string& key, glm::dvec3 value, const TextureSlot& slot) {
        text += fmt::format("{} {:.6g} {:.6g} {:.6g}\n", key, value.r, value.g, value.b);
        if (value != glm::dvec3(0))
            map(material, "map_" + key, {{&slot, &slot, &slot}, true, {value, 1}});
    }

    void share(const Entity& material, const std::string& key, const TextureSlot& slot) {
        const double value = std::get<double>(material.value(*slot.input));
        text += fmt::format("{} {:.6g}\n", key, value);
        if (value > 0)
            map(material, "map_" + key, {{&slot, &slot, &slot}, false, glm::dvec4(value)});
    }

    void map(const Entity& material, const std::string& statement, const ImageRecipe& recipe) {
        const std::optional<ExportedImage> packed = packer_.pack(material, recipe);
        if (!packed)
            return;
        const TextureSlot& slot = *packed->layout;
        if (material.get(slot.rotation) != 0 || material.get(slot.coordinates) != Coordinates::Uv ||
            material.get(slot.wrapU) == Wrap::Mirror || material.get(slot.wrapU) != material.get(slot.wrapV))
            job_.note("MTL cannot turn or mirror a map, or lay it on a second set of UVs", material);
        if (std::max({recipe.factors.r, recipe.factors.g, recipe.factors.b}) > 1)
            job_.note("MTL maps cannot be brighter than white", material);
        const glm::dvec2 offset = material.get(slot.offset), scale = material.get(slot.scale);
        text += statement;
        if (offset != glm::dvec2(0) || scale != glm::dvec2(1))
            text += fmt::format(" -o {:.6g} {:.6g} 0 -s {:.6g} {:.6g} 1", offset.x, offset.y, scale.x, scale.y);
        if (material.get(slot.wrapU) == Wrap::Clamp && material.get(slot.wrapV) == Wrap::Clamp)
            text += " -clamp on";
        // Named by content, so that an image which an older export still uses is never changed.
        const fs::path path = fs::path(UniqueWords()(job_.file.stem()) + "_textures") / packed->image.name();
        images.emplace(path, packed->image);
        text += fmt::format(" {}\n", path.string());
    }

    ExportJob& job_;
    ImagePacker packer_;
    UniqueWords words_;
    std::map<const Entity*, std::string> names_;
};

/// Streams the text out, since it is several times the size of the scene.
class ObjWriter {
public:
    ObjWriter(ExportJob& job, const fs::path& library) : job_(job), device_(QFile::decodeName(job.file.c_str())) {
        check(device_.open(QIODevice::WriteOnly));
        print("# Raystage\nmtllib {}\n", library.filename().string());
    }

    void add(const PlacedNode& shape, MtlWriter& materials) {
        const MeshData mesh = transformed(*meshOf(*shape.node), zUpToYUp * shape.toWorld);
        print("o {}\n", words_(shape.node->name()));
        addVertices(mesh);
        print("s {}\n", mesh.normals.empty() ? "off" : "1");
        for (std::size_t slot = 0, index = 0; slot < mesh.slotEnds.size(); ++slot) {
            if (index < mesh.slotEnds[slot])
                print("usemtl {}\n", materials.nameOf(materialIn(job_.scene, *shape.node, slot)));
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
