#include "scenegraph/io/scene_file.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/mesh_file.h"
#include "scenegraph/schema/limits.h"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

namespace raystage {
namespace fs = std::filesystem;
namespace {

class OpenFolder {
public:
    explicit OpenFolder(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {}
    OpenFolder(const OpenFolder&) = delete;
    OpenFolder& operator=(const OpenFolder&) = delete;
    ~OpenFolder() { close(descriptor_); }

    /// Waits for other saves into the folder. A file system with no locks does not stop a save.
    void lock(const std::stop_token& stop) const {
        while (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            if (stop.stop_requested())
                throw Cancelled();
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }

    /// Makes the names in it outlast a power cut.
    void flush() const { fsync(descriptor_); }

private:
    int descriptor_;
};

/// Writes a scene's assets, and takes the new ones away again unless the save goes through.
class AssetWriter {
public:
    explicit AssetWriter(const fs::path& sceneFile)
        : sceneFolder_(folderOfScene(sceneFile)), folder_(assetFolderOf(sceneFile)) {}
    AssetWriter(const AssetWriter&) = delete;
    AssetWriter& operator=(const AssetWriter&) = delete;
    ~AssetWriter() {
        std::error_code ignored;
        for (; !created_.empty(); created_.pop_back())
            fs::remove(created_.back(), ignored);
    }

    std::string nameOfFile(const fs::path& file) const { return textOfPath(file.lexically_proximate(sceneFolder_)); }

    std::string nameOfMesh(const Mesh& mesh) {
        if (!mesh.missingFile().empty())
            return nameOfFile(mesh.missingFile());
        return store(mesh.digest() + ".mesh", encodedSizeOf(*mesh),
                     [&](const fs::path& file) { writeAtomically(file, encodeMesh(*mesh)); });
    }

    std::string nameOfImage(const ImageSource& image) {
        if (!image.bytes())
            return nameOfFile(image.name());
        return store(image.name(), image.bytes()->size(),
                     [&](const fs::path& file) { writeAtomically(file, *image.bytes()); });
    }

    void flush() const { OpenFolder(folder_).flush(); }

    std::set<fs::path> keep() {
        created_.clear();
        return std::move(stored_);
    }

private:
    std::string store(const std::string& name, std::size_t size, const std::function<void(const fs::path&)>& write) {
        const fs::path file = folder_ / name;
        if (stored_.insert(file).second) {
            std::error_code absent;
            if (fs::create_directory(folder_, absent))
                created_.push_back(folder_);
            // The name says what the file holds, so one of the right size need not be written again.
            if (fs::file_size(file, absent) != size) {
                write(file);
                if (absent)
                    created_.push_back(file);
            }
        }
        return nameOfFile(file);
    }

    fs::path sceneFolder_, folder_;
    std::set<fs::path> stored_;
    std::vector<fs::path> created_;
};

/// One property to a line, which reads and diffs better than one number to a line.
std::string layOut(const Json& json, const std::string& indent, int levels) {
    if (levels == 0 || !json.is_structured() || json.empty())
        return json.dump();
    std::vector<std::string> lines;
    for (const auto& [key, item] : json.items()) {
        const std::string name = json.is_object() ? Json(key).dump() + ": " : "";
        lines.push_back(fmt::format("{}  {}{}", indent, name, layOut(item, indent + "  ", levels - json.is_object())));
    }
    const std::string_view brackets = json.is_object() ? "{}" : "[]";
    return fmt::format("{}\n{}\n{}{}", brackets[0], fmt::join(lines, ",\n"), indent, brackets[1]);
}

std::string textOf(const Scene& scene, AssetWriter& assets, const std::stop_token& stop) {
    const JsonNames names{
        std::bind_front(&AssetWriter::nameOfMesh, &assets), std::bind_front(&AssetWriter::nameOfImage, &assets),
        [&](Id id) { return scene.find(id) != nullptr; }, std::bind_front(&AssetWriter::nameOfFile, &assets)};
    Json document{{"raystage", sceneFormatVersion},
                  {"render", entityToJson(scene.render(), names)},
                  {"world", entityToJson(scene.world(), names)},
                  {"materials", Json::array()},
                  {"nodes", Json::array()}};
    for (const Entity* entity : scene.all()) {
        if (const KindInfo& info = entity->info(); info.family != Family::Settings)
            document[info.isNode() ? "nodes" : fmt::format("{}s", info.key)].push_back(entityToJson(*entity, names));
        if (stop.stop_requested())
            throw Cancelled();
    }
    if (!scene.unknownKeys().empty())
        document.update(Json::parse(scene.unknownKeys()));
    std::string text = layOut(document, "", 2) + "\n";
    if (text.size() > limits::sceneFileBytes)
        throw Error("it would take {} bytes, and the limit is {}", text.size(), limits::sceneFileBytes);
    return text;
}

bool hasChanged(const fs::path& file, const std::string& digest) {
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(file, absent);
    return !absent && (size == 0 || size > limits::sceneFileBytes || digestOfBytes(readFile(file)) != digest);
}

} // namespace

fs::path folderOfScene(const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file)).parent_path();
}

fs::path assetFolderOf(const fs::path& file) {
    return folderOfScene(file) / (file.stem().string() + ".assets");
}

SavedScene saveScene(const Scene& scene, const fs::path& file, const std::stop_token& stop,
                     const std::string& expectedDigest) {
    checkWritable(file);
    // Without the lock, a save that fails could take away an asset that another one had just found there.
    const OpenFolder folder(folderOfScene(file));
    folder.lock(stop);
    AssetWriter assets(file);
    const std::string text = concerning(file, [&] { return textOf(scene, assets, stop); });
    assets.flush();
    if (!expectedDigest.empty() && hasChanged(file, expectedDigest))
        throw ChangedOnDisk("{}: another window or program has changed it", file.string());
    writeAtomically(file, text);
    SavedScene saved{digestOfBytes(text), assets.keep()};
    folder.flush();
    return saved;
}

} // namespace raystage
