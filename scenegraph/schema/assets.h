#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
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
};

/// A checked, immutable triangle mesh. Copies share their data, and compare by content.
class Mesh {
public:
    Mesh();
    /// Throws unless the data is consistent. No slot ends means one slot.
    explicit Mesh(MeshData data);

    const MeshData* operator->() const { return &shared_->data; }
    const MeshData& operator*() const { return shared_->data; }
    const std::string& digest() const { return shared_->digest; }
    std::uint32_t slotBegin(std::size_t slot) const { return slot == 0 ? 0 : shared_->data.slotEnds[slot - 1]; }
    bool operator==(const Mesh& other) const { return digest() == other.digest(); }

private:
    struct Shared {
        MeshData data;
        std::string digest;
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
    /// Empty if there is no pattern of this name.
    static ImageSource ofPattern(std::string_view name);

    bool empty() const { return name_.empty(); }
    Pattern pattern() const;
    /// Whether it is linked or embedded.
    bool isFile() const { return !empty() && pattern() == Pattern::None; }
    /// The absolute path of a linked image; the content address and extension of an embedded one; a pattern's name.
    const std::string& name() const { return name_; }
    /// Null unless it is embedded.
    const std::string* bytes() const { return bytes_.get(); }
    bool operator==(const ImageSource& other) const { return name_ == other.name_; }

private:
    std::string name_;
    std::shared_ptr<const std::string> bytes_;
};

} // namespace raystage
