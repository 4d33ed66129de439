#include "scenegraph/io/scene_file.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/mesh_file.h"
#include "scenegraph/model/reimport.h"
#include "scenegraph/schema/limits.h"

#include <nlohmann/json.hpp>

#include <map>
#include <ranges>
#include <unordered_map>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// 0 unless it is a whole number that fits, with or without a decimal point.
unsigned countFromJson(const Json& json) {
    const double number = json.is_number() ? json.get<double>() : 0;
    return number == std::floor(number) && number > 0 && number <= std::numeric_limits<unsigned>::max() ? number : 0;
}

/// A missing mesh that was imported takes up the room that it is known to have had.
Edits fitPlaceholders(const Scene& scene) {
    Edits edits;
    for (const Entity* group : importedGroups(scene))
        for (const ImportedPart& part : group->get(keys::group::source)->parts)
            if (const Entity* node = scene.find(part.id); node && part.kind == Kind::Mesh)
                if (const fs::path& file = node->get(keys::shape::mesh).missingFile(); !file.empty())
                    edits.emplace_back(
                        setTo(part.id, keys::shape::mesh, Mesh::missing(file, part.ownBox[0], part.ownBox[1])));
    return edits;
}

class SceneReader {
public:
    SceneReader(fs::path folder, const Json& document) : folder_(std::move(folder)), document_(document) {}

    LoadedScene read() {
        checkVersion();
        declare("materials", Kind::Material);
        declare("nodes", std::nullopt);
        declare("variants", Kind::Variant);
        numberTheRest();

        for (auto& [entity, json, label] : entries_)
            concerning(label, [&] { readEntity(entity, *json, links_, warnings_); });
        Edits edits = additions();
        append(edits, readSettings(Entity(Kind::Render, Id::Render)));
        append(edits, readSettings(Entity(Kind::World, Id::World)));
        const Scene scene = applyEdits(Scene(unknownKeys()), edits).scene;

        std::ranges::sort(warnings_);
        warnings_.erase(std::ranges::unique(warnings_).begin(), warnings_.end());
        return {applyEdits(scene, fitPlaceholders(scene)).scene, warnings_};
    }

private:
    struct Entry {
        Entity entity;
        const Json* json;
        std::string label;
    };

    void checkVersion() const {
        const unsigned version = document_.contains("raystage") ? countFromJson(document_["raystage"]) : 0;
        if (version == 0)
            throw Error("this is not a Raystage scene: it has no \"raystage\" version number");
        if (version > sceneFormatVersion)
            throw Error("it has format version {}, and this Raystage reads up to {}; use a newer Raystage", version,
                        sceneFormatVersion);
    }

    /// With no kind, each entry gives its own.
    void declare(const std::string& list, std::optional<Kind> kindOfAll) {
        if (!document_.contains(list))
            return;
        if (!document_[list].is_array())
            throw Error("\"{}\" must be a list", list);
        std::size_t place = 0;
        for (const Json& json : document_[list]) {
            const bool isNamed = json.contains("name") && json["name"].is_string();
            const std::string label = fmt::format("{}[{}]{}", list, place++, isNamed ? " " + json["name"].dump() : "");
            concerning(label, [&] {
                Entity entity(kindOfAll ? *kindOfAll : nodeKindFromJson(json), declareId(json));
                if (isNamed)
                    for (const auto kind : {std::optional(entity.kind), std::optional<Kind>()})
                        if (kind || entity.info().isNode())
                            byName_[{json["name"].get<std::string>(), kind}].push_back(entries_.size());
                entries_.push_back({std::move(entity), &json, label});
            });
        }
    }

    Id declareId(const Json& json) {
        constexpr unsigned firstFree = static_cast<unsigned>(Id::World) + 1, lastFree = 1'000'000'000;
        if (!json.contains("id"))
            return Id::None;
        const unsigned id = countFromJson(json["id"]);
        if (id < firstFree || id > lastFree)
            throw Error("id must be a whole number from {} to {}", firstFree, lastFree);
        if (!ids_.insert(Id{id}).second)
            throw Error("the id {} is used twice", id);
        return Id{id};
    }

    void numberTheRest() {
        Id last = ids_.empty() ? Id::World : *ids_.rbegin();
        for (Entry& entry : entries_)
            if (entry.entity.id == Id::None)
                entry.entity.id = last = last + 1;
    }

    Id resolve(const Json& reference, std::optional<Kind> kind) const {
        std::vector<Id> matches;
        if (const Id id{countFromJson(reference)}; ids_.contains(id))
            matches.push_back(id);
        if (reference.is_string())
            if (const auto named = byName_.find({reference.get<std::string>(), kind}); named != byName_.end())
                for (const std::size_t place : named->second | std::views::take(2))
                    matches.push_back(entries_[place].entity.id);
        if (matches.size() != 1)
            throw Error("there is {} {} {}", matches.empty() ? "no" : "more than one",
                        kind ? infoOf(*kind).key : "node", reference.dump());
        return matches.front();
    }

    /// Each parent comes before its children, wherever the file has them.
    Edits additions() {
        std::unordered_map<Id, std::vector<Entity*>> children;
        for (Entry& entry : entries_)
            children[entry.entity.parent].push_back(&entry.entity);
        Edits edits;
        for (std::vector<Id> parents{Id::None}; !parents.empty();) {
            const auto family = children.extract(parents.back());
            parents.pop_back();
            for (Entity* child : family ? family.mapped() : std::vector<Entity*>()) {
                parents.push_back(child->id);
                edits.emplace_back(Add{std::move(*child)});
            }
        }
        for (const Entry& entry : entries_)
            if (children.contains(entry.entity.id))
                throw Error("{} is inside itself, or under a node that is", entry.label);
        return edits;
    }

    fs::path fileNamed(const std::string& name) const { return folder_ / pathOfText(name); }

    bool isMissing(const std::string& name) {
        std::error_code unknown;
        if (fs::status(fileNamed(name), unknown).type() != fs::file_type::not_found)
            return false;
        warnings_.push_back(fmt::format("{} is missing; a placeholder stands in for it until it is relinked", name));
        return true;
    }

    Mesh meshNamed(const std::string& name) {
        const auto [entry, isNew] = meshes_.try_emplace(name);
        if (isNew)
            entry->second = isMissing(name) ? Mesh::missing(fileNamed(name)) : loadMesh(fileNamed(name));
        return entry->second;
    }

    ImageSource imageNamed(const std::string& name, bool isEmbedded) {
        const fs::path file = fileNamed(name);
        if (!isEmbedded)
            return ImageSource::linked(file);
        const auto [entry, isNew] = images_.try_emplace(name);
        if (isNew)
            entry->second = isMissing(name) ? ImageSource::missingEmbedded(file) : loadEmbeddedImage(file);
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
        static const std::set<std::string> known{"raystage", "render", "world", "materials", "nodes", "variants"};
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
    std::map<std::pair<std::string, std::optional<Kind>>, std::vector<std::size_t>> byName_; ///< no kind is any node
    std::map<std::string, Mesh> meshes_;
    std::map<std::string, ImageSource> images_;
    Warnings warnings_;
    const JsonLinks links_{std::bind_front(&SceneReader::meshNamed, this),
                           std::bind_front(&SceneReader::imageNamed, this),
                           std::bind_front(&SceneReader::resolve, this),
                           [this](const std::string& name) { return linkTo(fileNamed(name)); }};
};

} // namespace

bool isSceneFile(const fs::path& file) {
    return extensionOf(file) == sceneExtension;
}

LoadedScene loadScene(const fs::path& file) {
    const std::string text = readFile(file, limits::sceneFileBytes);
    return concerning(file, [&] { return parseScene(text, folderOfScene(file)); });
}

LoadedScene parseScene(std::string_view text, const fs::path& folder) {
    LoadedScene loaded = SceneReader(folder, parseJson(text)).read();
    loaded.digest = digestOfBytes(text);
    return loaded;
}

ImageSource loadEmbeddedImage(const fs::path& file) {
    const std::string extension = file.extension();
    return ImageSource::embedded(readFile(file, limits::embeddedImageBytes),
                                 extension.substr(extension.empty() ? 0 : 1));
}

} // namespace raystage
