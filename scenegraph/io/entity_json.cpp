#include "scenegraph/io/entity_json.h"

#include "scenegraph/io/model_record_json.h"
#include "scenegraph/schema/limits.h"
#include "scenegraph/schema/srgb.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace raystage {
namespace {

template <int Size>
std::optional<Value> vectorFromJson(const Json& json) {
    if (!json.is_array() || json.size() != Size || !std::ranges::all_of(json, &Json::is_number))
        return std::nullopt;
    glm::vec<Size, double> vector;
    for (int axis = 0; axis < Size; ++axis)
        vector[axis] = json[axis].get<double>();
    return vector;
}

std::optional<Value> colorFromHex(const std::string& text) {
    unsigned bits = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, bits, 16).ptr != end)
        return std::nullopt;
    const auto channel = [&](int shift) { return std::min(1.0, decodeSrgb(((bits >> shift) & 255) / 255.0)); };
    return glm::dvec3(channel(16), channel(8), channel(0));
}

std::optional<Value> integerFromJson(const Json& json) {
    const double number = json.is_number() ? json.get<double>() : 0.5;
    const bool fits = number == std::floor(number) && std::abs(number) <= std::numeric_limits<int>::max();
    return fits ? std::optional<Value>(static_cast<int>(number)) : std::nullopt;
}

std::optional<Value> imageFromJson(const Json& json, const JsonLinks& links) {
    if (json.is_null() || (json.is_string() && json.get<std::string>().empty()))
        return ImageSource();
    if (json.is_string())
        return links.image(json, false);
    if (json.contains("embedded") && json["embedded"].is_string())
        return links.image(json["embedded"], true);
    if (json.contains("pattern") && json["pattern"].is_string())
        if (ImageSource pattern = ImageSource::ofPattern(json["pattern"].get<std::string>()); !pattern.empty())
            return pattern;
    return std::nullopt;
}

std::optional<Value> convert(const Property& property, const Json& json, const JsonLinks& links) {
    const auto reference = [&](const Json& item) {
        return item.is_null()
                   ? Id::None
                   : links.entity(item, property.takesAnyNode ? std::nullopt : std::optional(property.target));
    };
    switch (property.type) {
    case Type::Toggle:
        return json.is_boolean() ? std::optional<Value>(json.get<bool>()) : std::nullopt;
    case Type::Integer:
        return integerFromJson(json);
    case Type::Number:
        return json.is_number() ? std::optional<Value>(json.get<double>()) : std::nullopt;
    case Type::Pair:
        return vectorFromJson<2>(json);
    case Type::Vector:
        return vectorFromJson<3>(json);
    case Type::Color:
        return json.is_string() ? colorFromHex(json) : vectorFromJson<3>(json);
    case Type::Text:
        return json.is_string() ? std::optional<Value>(json.get<std::string>()) : std::nullopt;
    case Type::Choice: {
        const std::string word = json.is_string() ? json.get<std::string>() : json.dump();
        return static_cast<int>(std::ranges::find(property.choices, word) - property.choices.begin());
    }
    case Type::Reference:
        return reference(json);
    case Type::References: {
        std::vector<Id> ids;
        std::ranges::transform(json, std::back_inserter(ids), reference); // a lone name counts as a list of one
        return ids;
    }
    case Type::Mesh:
        if (json.is_null())
            return Mesh();
        return json.is_string() ? std::optional<Value>(links.mesh(json)) : std::nullopt;
    case Type::Source:
        return modelLinkFromJson(json, links);
    case Type::Image:
        break;
    }
    return imageFromJson(json, links);
}

struct ValueWriter {
    const Property& property;
    const JsonNames& names;

    Json operator()(const auto& plain) const { return plain; }
    Json operator()(int number) const {
        return property.type == Type::Choice ? Json(property.choices[number]) : Json(number);
    }
    Json operator()(const glm::dvec2& pair) const { return {pair.x, pair.y}; }
    Json operator()(const glm::dvec3& vector) const { return {vector.x, vector.y, vector.z}; }
    Json operator()(Id id) const { return names.exists(id) ? Json(fmt::underlying(id)) : Json(); }
    Json operator()(const std::vector<Id>& ids) const {
        Json list = Json::array();
        for (const Id id : ids)
            list.push_back((*this)(id));
        return list;
    }
    Json operator()(const Mesh& mesh) const { return mesh == Mesh() ? Json() : Json(names.mesh(mesh)); }
    Json operator()(const ImageSource& image) const {
        if (image.empty())
            return {};
        if (!image.isFile())
            return {{"pattern", image.name()}};
        return image.isEmbedded() ? Json{{"embedded", names.image(image)}} : Json(names.image(image));
    }
    Json operator()(const ModelLink& link) const { return modelLinkToJson(link, names); }
};

/// A pass of its own, because the library's parser takes quadratic time over long lists when it has a callback.
void checkShape(std::string_view text) {
    std::vector<std::size_t> keyCounts{0}; // for each bracket that is open
    bool isInText = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"')
            isInText = !isInText;
        else if (isInText)
            at += letter == '\\';
        else if (letter == '{' || letter == '[')
            keyCounts.push_back(0);
        else if ((letter == '}' || letter == ']') && keyCounts.size() > 1)
            keyCounts.pop_back();
        else if (letter == ':' && ++keyCounts.back() > limits::jsonKeys)
            throw Error("an object in the JSON has more than {} keys", limits::jsonKeys);
        if (keyCounts.size() - 1 > limits::jsonDepth)
            throw Error("the JSON is nested more than {} deep", limits::jsonDepth);
    }
}

} // namespace

Json parseJson(std::string_view text) {
    checkShape(text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& failure) {
        const std::string_view message = failure.what();
        throw Error("not valid JSON: {}", message.substr(message.find("] ") + 2)); // without the library's error code
    }
}

Value valueFromJson(const Property& property, const Json& json, const JsonLinks& links) {
    std::optional<Value> value = convert(property, json, links);
    if (!value)
        throw Error("{} must be {}", property.key, describeValues(property));
    checkValue(property, *value);
    return std::move(*value);
}

Json valueToJson(const Property& property, const Value& value, const JsonNames& names) {
    return std::visit(ValueWriter{property, names}, value);
}

Kind nodeKindFromJson(const Json& object) {
    if (!object.contains("type"))
        throw Error("a node needs a \"type\"");
    for (const KindInfo& info : allKinds())
        if (info.isNode() && object["type"] == info.key)
            return info.kind;
    throw Error("there is no type of node called {}", object["type"].dump());
}

void readEntity(Entity& entity, const Json& object, const JsonLinks& links, Warnings& warnings) {
    if (!object.is_object())
        throw Error("expected an object in braces");
    const bool isNode = entity.info().isNode();
    Json unknown;
    for (const auto& [key, json] : object.items()) {
        if (const Property* property = entity.info().find(key))
            entity.assign(*property, valueFromJson(*property, json, links));
        else if (isNode && key == "parent")
            entity.parent = json.is_null() ? Id::None : links.entity(json, std::nullopt);
        else if ((key != "type" || !isNode) && (key != "id" || entity.info().family == Family::Settings))
            unknown[key] = json;
    }
    for (const auto& [key, json] : unknown.items())
        warnings.push_back(fmt::format("a {} has no property \"{}\"; it is kept but not used", entity.info().key, key));
    entity.unknownKeys = unknown.is_null() ? "" : unknown.dump();
}

Json entityToJson(const Entity& entity, const JsonNames& names) {
    Json object = Json::object();
    if (entity.info().family != Family::Settings)
        object["id"] = fmt::underlying(entity.id);
    if (entity.info().isNode())
        object["type"] = entity.info().key;
    if (entity.parent != Id::None)
        object["parent"] = fmt::underlying(entity.parent);
    for (const Property* property : entity.info().properties)
        if (const Value* value = entity.given(*property))
            object[property->key] = valueToJson(*property, *value, names);
    if (!entity.unknownKeys.empty())
        object.update(Json::parse(entity.unknownKeys));
    return object;
}

} // namespace raystage
