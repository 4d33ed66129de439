#include "scenegraph/io/scene_file.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/mesh_file.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// Where a scene's relative paths start: beside the real file, if it was reached through a link.
fs::path folderOf(const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file)).parent_path();
}

class SceneReader {
public:
    SceneReader(fs::path folder, const Json& document) : folder_(std::move(folder)), document_(document) {}

    LoadedScene read() {
        checkVersion();
        declare("materials");
        declare("nodes");
        numberTheRest();

        // Every node starts at the top, so that a file may list a child before its parent.
        Edits edits, moves;
        for (auto& [entity, json, label] : entries_) {
            concerning(label, [&] { readEntity(entity, *json, links_, warnings_); });
            if (entity.parent != Id::None)
                moves.emplace_back(Reparent{entity.id, std::exchange(entity.parent, Id::None)});
            edits.emplace_back(Add{entity});
        }
        append(edits, std::move(moves));
        append(edits, readSettings(Entity(Kind::Render, Id::Render)));
        append(edits, readSettings(Entity(Kind::World, Id::World)));
        const Scene scene = applyEdits(Scene(unknownKeys()), edits).scene;

        std::ranges::sort(warnings_);
        warnings_.erase(std::ranges::unique(warnings_).begin(), warnings_.end());
        return {scene, warnings_};
    }

private:
    struct Entry {
        Entity entity;
        const Json* json;
        std::string label;
    };

    void checkVersion() const {
        const Json version = document_.is_object() ? document_.value("raystage", Json()) : Json();
        if (!version.is_number_unsigned() || version == 0)
            throw Error("this is not a Raystage scene: it has no \"raystage\" version number");
        if (version > sceneFormatVersion)
            throw Error("it has format version {}, and this Raystage reads up to {}; use a newer Raystage",
                        version.dump(), sceneFormatVersion);
    }

    void declare(const std::string& list) {
        if (!document_.contains(list))
            return;
        if (!document_[list].is_array())
            throw Error("\"{}\" must be a list", list);
        std::size_t place = 0;
        for (const Json& json : document_[list]) {
            const bool isNamed = json.contains("name") && json["name"].is_string();
            const std::string label = fmt::format("{}[{}]{}", list, place++, isNamed ? " " + json["name"].dump() : "");
            concerning(label, [&] {
                Entity entity(list == "nodes" ? nodeKindFromJson(json) : Kind::Material, declareId(json));
                if (isNamed)
                    byName_.emplace(json["name"], entries_.size());
                entries_.push_back({std::move(entity), &json, label});
            });
        }
    }

    Id declareId(const Json& json) {
        constexpr unsigned firstFree = static_cast<unsigned>(Id::World) + 1, lastFree = 1'000'000'000;
        if (!json.contains("id"))
            return Id::None;
        const Json& id = json["id"];
        if (!id.is_number_unsigned() || id < firstFree || id > lastFree)
            throw Error("id must be a whole number from {} to {}", firstFree, lastFree);
        if (!ids_.insert(Id{id.get<unsigned>()}).second)
            throw Error("the id {} is used twice", id.dump());
        return Id{id.get<unsigned>()};
    }

    void numberTheRest() {
        Id last = ids_.empty() ? Id::World : *ids_.rbegin();
        for (Entry& entry : entries_)
            if (entry.entity.id == Id::None)
                entry.entity.id = last = last + 1;
    }

    Id resolve(const Json& reference, std::optional<Kind> kind) const {
        std::vector<Id> matches;
        if (reference.is_number_unsigned() && reference == reference.get<unsigned>() &&
            ids_.contains(Id{reference.get<unsigned>()}))
            matches.push_back(Id{reference.get<unsigned>()});
        if (reference.is_string())
            for (auto [named, end] = byName_.equal_range(reference); named != end; ++named)
                if (const Entity& entity = entries_[named->second].entity;
                    kind ? entity.kind == *kind : entity.info().isNode())
                    matches.push_back(entity.id);
        if (matches.size() != 1)
            throw Error("there is {} {} {}", matches.empty() ? "no" : "more than one",
                        kind ? infoOf(*kind).key : "node", reference.dump());
        return matches.front();
    }

    Mesh loadMesh(const std::string& name) {
        const auto [entry, isNew] = meshes_.try_emplace(name);
        if (isNew) {
            const std::string bytes = readFile(folder_ / name);
            entry->second = concerning(name, [&] { return decodeMesh(bytes); });
        }
        return entry->second;
    }

    ImageSource loadImage(const std::string& name, bool isEmbedded) {
        const fs::path file = folder_ / name;
        if (!isEmbedded)
            return ImageSource::linked(file);
        const auto [entry, isNew] = images_.try_emplace(name);
        if (isNew)
            entry->second = ImageSource::embedded(readFile(file), name.substr(name.rfind('.') + 1));
        return entry->second;
    }

    Edits readSettings(Entity settings) {
        const std::string key(settings.info().key);
        if (!document_.contains(key))
            return {};
        concerning(key, [&] { readEntity(settings, document_[key], links_, warnings_); });
        Edits edits{Annotate{settings.id, settings.unknownKeys}};
        for (const Property* property : settings.info().properties)
            if (const Value* value = settings.given(*property))
                edits.emplace_back(Set{settings.id, property, *value});
        return edits;
    }

    std::string unknownKeys() {
        static const std::set<std::string> known{"raystage", "render", "world", "materials", "nodes"};
        Json unknown;
        for (const auto& [key, json] : document_.items()) {
            if (known.contains(key))
                continue;
            unknown[key] = json;
            warnings_.push_back(fmt::format("a scene has no section \"{}\"; it is kept but not used", key));
        }
        return unknown.is_null() ? "" : unknown.dump();
    }

    fs::path folder_;
    const Json& document_;
    std::vector<Entry> entries_;
    std::set<Id> ids_;
    std::multimap<std::string, std::size_t> byName_;
    std::map<std::string, Mesh> meshes_;
    std::map<std::string, ImageSource> images_;
    Warnings warnings_;
    const JsonLinks links_{std::bind_front(&SceneReader::loadMesh, this),
                           std::bind_front(&SceneReader::loadImage, this),
                           std::bind_front(&SceneReader::resolve, this)};
};

/// Writes a scene's assets, and takes the new ones away again unless the save goes through.
class AssetWriter {
public:
    explicit AssetWriter(const fs::path& sceneFile)
        : sceneFolder_(folderOf(sceneFile)), folderName_(sceneFile.stem().string() + ".assets") {}
    AssetWriter(const AssetWriter&) = delete;
    AssetWriter& operator=(const AssetWriter&) = delete;
    ~AssetWriter() {
        std::error_code ignored;
        for (; !created_.empty(); created_.pop_back())
            fs::remove(created_.back(), ignored);
    }

    std::string nameOfMesh(const Mesh& mesh) {
        return store(mesh.digest() + ".mesh", [&] { return encodeMesh(*mesh); });
    }

    std::string nameOfImage(const ImageSource& image) {
        if (!image.bytes())
            return fs::path(image.name()).lexically_proximate(sceneFolder_);
        return store(image.name(), [&] { return *image.bytes(); });
    }

    void keep() { created_.clear(); }

private:
    std::string store(const std::string& name, const std::function<std::string()>& encode) {
        const fs::path folder = sceneFolder_ / folderName_, file = folder / name;
        if (stored_.insert(name).second) {
            const std::string bytes = encode();
            std::error_code absent;
            if (fs::create_directory(folder, absent))
                created_.push_back(folder);
            // The name says what the file holds, so one of the right size need not be written again.
            if (fs::file_size(file, absent) != bytes.size()) {
                writeAtomically(file, bytes);
                if (absent)
                    created_.push_back(file);
            }
        }
        return folderName_ + "/" + name;
    }

    fs::path sceneFolder_;
    std::string folderName_;
    std::set<std::string> stored_;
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

} // namespace

bool isSceneFile(const fs::path& file) {
    return extensionOf(file) == sceneExtension;
}

LoadedScene loadScene(const fs::path& file) {
    const std::string text = readFile(file);
    return concerning(file, [&] { return SceneReader(folderOf(file), parseJson(text)).read(); });
}

void saveScene(const Scene& scene, const fs::path& file, const std::stop_token& stop) {
    checkWritable(file);
    AssetWriter assets(file);
    const JsonNames names{std::bind_front(&AssetWriter::nameOfMesh, &assets),
                          std::bind_front(&AssetWriter::nameOfImage, &assets),
                          [&](Id id) { return scene.find(id) != nullptr; }};
    const std::string text = concerning(file, [&] {
        Json document{{"raystage", sceneFormatVersion},
                      {"render", entityToJson(scene.render(), names)},
                      {"world", entityToJson(scene.world(), names)},
                      {"materials", Json::array()},
                      {"nodes", Json::array()}};
        for (const Entity* entity : scene.all()) {
            if (entity->info().family != Family::Settings)
                document[entity->info().isNode() ? "nodes" : "materials"].push_back(entityToJson(*entity, names));
            if (stop.stop_requested())
                throw Cancelled();
        }
        if (!scene.unknownKeys().empty())
            document.update(Json::parse(scene.unknownKeys()));
        return layOut(document, "", 2) + "\n";
    });
    writeAtomically(file, text);
    assets.keep();
}

} // namespace raystage
