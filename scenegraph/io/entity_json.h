#pragma once

#include "scenegraph/model/edit.h"
#include "scenegraph/schema/error.h"

#include <nlohmann/json_fwd.hpp>

// Entities as JSON, which scene files, plugins and `--set` all use.
namespace raystage {

using Json = nlohmann::ordered_json;

/// Turns the names in JSON into what they stand for. Each function throws if it cannot.
struct JsonLinks {
    std::function<Mesh(const std::string& name)> mesh;
    std::function<ImageSource(const std::string& name, bool isEmbedded)> image;
    std::function<Id(const Json& idOrName, std::optional<Kind> kind)> entity; ///< no kind means any node
    std::function<std::filesystem::path(const std::string& name)> file;       ///< without it, a source is refused
};

/// The reverse of JsonLinks.
struct JsonNames {
    std::function<std::string(const Mesh&)> mesh;
    std::function<std::string(const ImageSource&)> image;
    std::function<bool(Id)> exists;
    std::function<std::string(const std::filesystem::path&)> file;
};

/// Throws an Error that says where the text goes wrong.
Json parseJson(std::string_view text);

Value valueFromJson(const Property& property, const Json& json, const JsonLinks& links);
Json valueToJson(const Property& property, const Value& value, const JsonNames& names);

/// The kind that an object's "type" names.
Kind nodeKindFromJson(const Json& object);

/// Fills in the parent and the properties, and keeps unknown keys with a warning.
void readEntity(Entity& entity, const Json& object, const JsonLinks& links, Warnings& warnings);
Json entityToJson(const Entity& entity, const JsonNames& names);

} // namespace raystage
