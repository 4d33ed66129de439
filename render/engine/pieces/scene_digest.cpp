#include "render/engine/pieces/scene_digest.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"
#include "scenegraph/schema/view_properties.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace raystage {
namespace {

std::string contentsOf(const ImageSource& image) {
    if (!image.isFile() || image.bytes())
        return image.name();
    try {
        return digestOfBytes(readFile(image.name()));
    } catch (const Error&) {
        return "unreadable";
    }
}

/// Staging and turntables use sines, whose last bits depend on the processor.
Json rounded(Json json) {
    if (json.is_number_float())
        return std::round(json.get<double>() * 1e9) + 0.0; // which makes -0 the same as 0
    if (json.is_array())
        for (Json& item : json)
            item = rounded(item);
    return json;
}

} // namespace

bool changesNoPicture(const Property& property) {
    return property.key.starts_with("queue_") || &property == &keys::variant::current ||
           std::ranges::count(keys::view::all, &property) != 0;
}

std::string digestOfScene(const Scene& scene) {
    std::map<std::string, std::string> images;
    const JsonNames names{[](const Mesh& mesh) { return mesh.digest(); },
                          [&](const ImageSource& image) {
                              const auto [entry, isNew] = images.try_emplace(image.name());
                              return isNew ? entry->second = contentsOf(image) : entry->second;
                          },
                          [&](Id id) { return scene.find(id) != nullptr; }};
    std::string text;
    for (const Entity* entity : scene.all()) {
        Json values{entity->info().key, fmt::underlying(entity->id), fmt::underlying(entity->parent)};
        for (const Property* property : entity->info().properties) {
            const Value& value = entity->value(*property);
            if (value == property->defaultValue || property->type == Type::Source || changesNoPicture(*property))
                continue;
            // A reference to something deleted is the same as none, which it becomes in a file.
            if (const Json json = valueToJson(*property, value, names);
                json != valueToJson(*property, property->defaultValue, names))
                values.push_back({property->key, rounded(json)});
        }
        text += values.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    return digestOfBytes(text);
}

} // namespace raystage
