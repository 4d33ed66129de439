#include "scenegraph/io/assignment.h"

#include "scenegraph/io/entity_json.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <ranges>

namespace raystage {
namespace {

/// One word as a JSON number, or as text if it is no number.
Json numberOrText(std::string_view word) {
    while (word.starts_with(' ') || word.starts_with('+'))
        word.remove_prefix(1);
    double number = 0;
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), number);
    return failure == std::errc() && end == word.data() + word.size() ? Json(number) : Json(word);
}

Json listOf(std::string_view text, Json (*convert)(std::string_view)) {
    if (text.starts_with('[') && text.ends_with(']'))
        text = text.substr(1, text.size() - 2);
    Json list = Json::array();
    for (const auto word : std::views::split(text, ','))
        list.push_back(convert({word.begin(), word.end()}));
    return list;
}

Json nameOrNull(std::string_view word) {
    return word.empty() ? Json() : Json(word);
}

Json textToJson(Type type, const std::string& text) {
    switch (type) {
    case Type::Toggle:
        return Json::parse(text, nullptr, false);
    case Type::Integer:
    case Type::Number:
        return numberOrText(text);
    case Type::Pair:
    case Type::Vector:
    case Type::Color:
        return text.starts_with('#') ? Json(text) : listOf(text, numberOrText);
    case Type::References:
        return listOf(text, nameOrNull);
    case Type::Reference:
        return nameOrNull(text);
    case Type::Image:
        return ImageSource::ofPattern(text).empty() ? Json(text) : Json{{"pattern", text}};
    default:
        return text;
    }
}

Id nodeNamed(const Scene& scene, const std::string& name) {
    for (const Entity* node : scene.descendantsOf(Id::None))
        if (node->name() == name)
            return node->id;
    throw Error("there is no node \"{}\"", name);
}

Id entityNamed(const Scene& scene, const std::string& name, Kind kind) {
    std::vector<std::string> names;
    for (const Entity* entity : scene.all(kind)) {
        if (entity->name() == name)
            return entity->id;
        names.push_back(fmt::format("\"{}\"", entity->name()));
    }
    if (names.empty())
        throw Error("there is no {} \"{}\"; the scene has none", infoOf(kind).key, name);
    throw Error("there is no {} \"{}\"; the scene has {}", infoOf(kind).key, name, fmt::join(names, ", "));
}

std::vector<const Entity*> entitiesCalled(const Scene& scene, const std::string& name) {
    std::vector<const Entity*> found = scene.all();
    std::erase_if(found, [&](const Entity* entity) {
        return (entity->info().family == Family::Settings ? entity->info().key : entity->name()) != name;
    });
    return found;
}

} // namespace

Value parseValue(const Scene& scene, const Property& property, const std::string& text) {
    const JsonLinks links{[](const std::string&) -> Mesh { throw Error("a mesh cannot be set from text"); },
                          [](const std::string& file, bool) { return ImageSource::linked(file); },
                          [&](const Json& name, std::optional<Kind> kind) {
                              return kind ? entityNamed(scene, name, *kind) : nodeNamed(scene, name);
                          }};
    return valueFromJson(property, textToJson(property.type, text), links);
}

Assignment::Assignment(const std::string& text) {
    const std::size_t equals = text.find('=');
    const std::size_t dot = text.rfind('.', equals); // names such as Cube.001 hold dots; keys never do
    if (equals == std::string::npos || dot == std::string::npos)
        throw Error("expected NAME.PROPERTY=VALUE, such as world.strength=2");
    target = text.substr(0, dot);
    key = text.substr(dot + 1, equals - dot - 1);
    value = text.substr(equals + 1);
}

bool Assignment::findsTargetIn(const Scene& scene) const {
    return !entitiesCalled(scene, target).empty();
}

Edits Assignment::editsFor(const Scene& scene) const {
    const std::vector<const Entity*> entities = entitiesCalled(scene, target);
    if (entities.empty())
        throw Error("the scene has nothing called \"{}\"", target);
    Edits edits;
    for (const Entity* entity : entities)
        if (const Property* property = entity->info().find(key))
            edits.emplace_back(Set{entity->id, property, parseValue(scene, *property, value)});
    if (edits.empty()) {
        const KindInfo& info = entities.front()->info();
        throw Error("a {} has no property \"{}\"; it has {}", info.key, key,
                    fmt::join(info.properties | std::views::transform(&Property::key), ", "));
    }
    return edits;
}

} // namespace raystage
