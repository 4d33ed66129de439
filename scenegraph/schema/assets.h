#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace raystage {

struct MeshData {
    std::vector<glm::vec3> positions; ///< metres
    std::vector<glm::vec3> normals;   ///< one per position, or none for flat shading
    std::vector<glm::vec2> uvs;       ///< one per position or none; V points up the image
    std::vector<glm::uvec3> triangles;
    std::vector<std::uint32_t> slotEnds; ///< triangles are sorted by material slot; slot i ends at slotEnds[i]
    std::vector<glm::vec2> secondUvs;    ///< one per position or none
    std::vector<glm::vec4> colors;       ///< one per position or none; scene-linear with straight alpha

    std::size_t byteCount() const;
};

/// In the order in which a mesh file holds them.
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

/// Equal only for equal bytes.
std::string digestOfBytes(std::string_view bytes);

/// Absolute, with links in its folders resolved, so that one file has one name.
std::filesystem::path linkTo(const std::filesystem::path& file);

/// A checked, immutable triangle mesh. Copies share their data, and compare by content.
class Mesh {
public:
    Mesh();
    /// Throws unless the data is consistent. No slot ends means one slot.
    explicit Mesh(MeshData data);
    /// The edges of a box, which stand in for a mesh file that is not there.
    static Mesh missing(const std::filesystem::path& file, glm::vec3 least = glm::vec3(-0.5),
                        glm::vec3 greatest = glm::vec3(0.5));

    const MeshData* operator->() const { return &shared_->data; }
    const MeshData& operator*() const { return shared_->data; }
    const std::string& digest() const { return shared_->digest; }
    std::uint32_t slotBegin(std::size_t slot) const { return slot == 0 ? 0 : shared_->data.slotEnds[slot - 1]; }
    bool operator==(const Mesh& other) const { return digest() == other.digest(); }
    /// Empty unless this is a stand-in.
    const std::filesystem::path& missingFile() const { return shared_->missingFile; }

    using VariantKey = std::array<float, 3>;
    /// A mesh that is made from this one. The last few are remembered for as long as this one lives.
    Mesh variant(const VariantKey& key, const std::function<MeshData()>& make) const;

private:
    Mesh(MeshData data, const std::filesystem::path& missingFile);

    struct Variants;
    struct Shared {
        MeshData data;
        std::string digest;
        std::filesystem::path missingFile;
        std::shared_ptr<Variants> variants;
    };
    std::shared_ptr<const Shared> shared_;
};

enum class Pattern { Checker, Noise, VertexColor, None };
inline constexpr std::array<std::string_view, 3> patternNames{"checker", "noise", "vertex_color"};

/// Where a picture comes from: a file that the scene links to, a file's bytes that it carries, or a built-in pattern.
class ImageSource {
public:
    ImageSource() = default;
    static ImageSource linked(const std::filesystem::path& file);
    static ImageSource embedded(std::string bytes, const std::string& extension);
    /// Stands in for an embedded image whose file was not beside its scene. It is read like a link to that file.
    static ImageSource missingEmbedded(const std::filesystem::path& file);
    /// Empty if there is no pattern of this name.
    static ImageSource ofPattern(std::string_view name);

    bool empty() const { return name_.empty(); }
    Pattern pattern() const;
    /// Whether it is linked or embedded.
    bool isFile() const { return !empty() && pattern() == Pattern::None; }
    /// The absolute path of a linked image; the content address and extension of an embedded one; a pattern's name.
    const std::string& name() const { return name_; }
    /// Null unless it is embedded, and is not a stand-in.
    const std::string* bytes() const { return bytes_.get(); }
    bool isEmbedded() const { return isEmbedded_; }
    /// Whether it stands in for an embedded image, or links to a file that is not there just now.
    bool isMissing() const;
    /// The same link, but unequal to other revisions, so that a renderer reads the file again. It is not saved.
    ImageSource atRevision(unsigned revision) const;
    bool operator==(const ImageSource& other) const { return name_ == other.name_ && revision_ == other.revision_; }

private:
    std::string name_;
    std::shared_ptr<const std::string> bytes_;
    unsigned revision_ = 0;
    bool isEmbedded_ = false;
};

struct ModelRecord;

/// A group's tie to the model that it was imported from; see model_record.h. Copies share it, and compare by content.
class ModelLink {
public:
    ModelLink() = default;
    explicit ModelLink(ModelRecord record);

    bool empty() const { return !record_; }
    const ModelRecord* operator->() const { return record_.get(); }
    const ModelRecord& operator*() const { return *record_; }
    bool operator==(const ModelLink& other) const;

private:
    std::shared_ptr<const ModelRecord> record_;
};

} // namespace raystage
