#include "plugins/bridge/client_scene.h"

#include "plugins/bridge/client_edits.h"
#include "plugins/bridge/corner_mesh.h"
#include "plugins/bridge/raw_image.h"
#include "scenegraph/io/file_stamp.h"

#include <algorithm>
#include <utility>

namespace raystage::bridge {
namespace {

template <class T>
std::span<const T> optionalBuffer(const Message& message, std::string_view key) {
    return message.has(key) ? message.buffer<T>(key) : std::span<const T>();
}

std::string_view bytesOf(const Message& message, std::string_view key) {
    const std::span<const char> bytes = message.buffer<char>(key);
    return {bytes.data(), bytes.size()};
}

ImageSource imageOf(const Message& message) {
    if (message.has("path")) {
        const std::filesystem::path file = message.absolutePath("path");
        const auto revision = static_cast<unsigned>(std::hash<std::string>()(FileStamp::of(file).text()));
        return ImageSource::linked(file).atRevision(revision);
    }
    if (message.has("file"))
        return ImageSource::embedded(std::string(bytesOf(message, "file")), message.text("extension"));
    if (!message.has("pixels"))
        throw Error("it needs a path, a file or pixels");
    const std::string format = message.text("format");
    if (format != "float" && format != "byte")
        throw Error("format must be float or byte");
    constexpr int longestSide = 65536;
    const auto upTo = [&](std::string_view key, int most) { return std::uint32_t(message.integer(key, 1, most)); };
    return embed({bytesOf(message, "pixels"), upTo("width", longestSide), upTo("height", longestSide),
                  upTo("channels", 4), format == "float"});
}

} // namespace

void ClientScene::addMesh(const Message& message, Warnings& warnings) {
    const std::string name = message.text("name"), subject = fmt::format("the mesh \"{}\"", name);
    Warnings own;
    meshes_.insert_or_assign(
        name, concerning(subject, [&] {
            return weld({message.buffer<glm::vec3>("positions"), message.buffer<glm::uvec3>("triangles"),
                         optionalBuffer<std::uint32_t>(message, "corner_vertices"),
                         optionalBuffer<glm::vec3>(message, "normals"), optionalBuffer<glm::vec2>(message, "uvs"),
                         optionalBuffer<glm::vec2>(message, "second_uvs"), optionalBuffer<glm::vec4>(message, "colors"),
                         optionalBuffer<std::uint32_t>(message, "material_slots")},
                        own);
        }));
    for (const std::string& warning : own)
        warnings.push_back(fmt::format("{}: {}", subject, warning));
}

void ClientScene::addImage(const Message& message) {
    const std::string name = message.text("name");
    images_.insert_or_assign(name, concerning(fmt::format("the image \"{}\"", name), [&] { return imageOf(message); }));
}

void ClientScene::forget(const Message& message) {
    const std::vector<std::string> meshes = message.texts("meshes"), images = message.texts("images");
    for (const std::string& name : meshes)
        meshes_.erase(name);
    for (const std::string& name : images)
        images_.erase(name);
}

void ClientScene::edit(const Message& message, Warnings& warnings,
                       const std::function<void(const EditBatch&)>& accept) {
    dropUnusedKeys();
    EditBatch batch{scene_, scene_, message.flag("full", false), message.text("label", ""), message.text("merge", "")};
    BatchReader reader(*this, batch.isFull, message.flag("clamp", false), warnings);
    reader.read(message);
    batch.after = reader.scene();
    accept(batch);
    scene_ = batch.after;
    entityCount_ = reader.entityCount();
}

Id ClientScene::idFor(const std::string& key, Kind kind) {
    auto& known = ids_[key];
    if (const auto found = std::ranges::find(known, kind, &std::pair<Kind, Id>::first); found != known.end())
        return found->second;
    return known.emplace_back(kind, std::exchange(nextId_, nextId_ + 1)).second;
}

void ClientScene::dropUnusedKeys() {
    constexpr std::size_t slack = 1 << 16;
    if (ids_.size() > 2 * entityCount_ + slack)
        std::erase_if(ids_, [&](const Ids::value_type& key) {
            return std::ranges::none_of(key.second, [&](auto known) { return scene_.find(known.second); });
        });
}

} // namespace raystage::bridge
