#include "plugins/host/manifest.h"

#include "plugins/api/raystage_plugin.h"
#include "scenegraph/io/files.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr std::array<std::string_view, 5> kindNames{"importer", "exporter", "generator", "command", "filter"};
/// In the order of Type.
constexpr std::array<std::string_view, 8> typeNames{"toggle", "integer", "number", "pair",
                                                    "vector", "color",   "text",   "choice"};

/// Views the manifest's own text.
std::string_view textIn(const Json& object, const char* key, std::string_view otherwise = "") {
    if (!object.contains(key))
        return otherwise;
    if (!object[key].is_string())
        throw Error("\"{}\" must be text", key);
    return object[key].get_ref<const std::string&>();
}

std::string wordIn(const Json& object, const char* key, std::string_view marks) {
    const std::string_view word = textIn(object, key);
    const auto fits = [&](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || marks.find(c) != std::string::npos;
    };
    if (word.empty() || word[0] < 'a' || !std::ranges::all_of(word, fits))
        throw Error("\"{}\" must start with a small letter, and hold only those, digits and {}", key, marks);
    return std::string(word);
}

std::size_t choiceIn(const Json& object, const char* key, std::span<const std::string_view> names,
                     std::string_view otherwise = "") {
    const auto found = std::ranges::find(names, textIn(object, key, otherwise));
    if (found == names.end())
        throw Error("\"{}\" must be one of {}", key, fmt::join(names, ", "));
    return found - names.begin();
}

/// Empty if the list is absent, empty, or holds anything but text that is not empty.
std::vector<std::string_view> wordsIn(const Json& object, const char* key) {
    const auto isWord = [](const Json& item) {
        return item.is_string() && !item.get_ref<const std::string&>().empty();
    };
    std::vector<std::string_view> words;
    if (object.contains(key) && object[key].is_array() && std::ranges::all_of(object[key], isWord))
        for (const Json& item : object[key])
            words.emplace_back(item.get_ref<const std::string&>());
    return words;
}

void readRange(Option& option, const Json& json) {
    if (option.type == Type::Integer) {
        option.maximum = std::numeric_limits<int>::max();
        option.minimum = -option.maximum;
    } else if (option.type == Type::Color) {
        option.minimum = 0;
    }
    const Property widest = option;
    for (const auto& [key, bound] : {std::pair("minimum", &option.minimum), {"maximum", &option.maximum}}) {
        if (json.contains(key) && !json[key].is_number())
            throw Error("\"{}\" must be a number", key);
        *bound = std::clamp(json.value(key, *bound), widest.minimum, widest.maximum);
    }
    if (option.minimum > option.maximum)
        throw Error(R"("minimum" is above "maximum")");
}

void readCondition(Option& option, const Json& when, const std::vector<Option>& earlier) {
    const auto governor = when.is_object() && when.size() == 1
                              ? std::ranges::find(earlier, when.begin().key(), &Option::key)
                              : earlier.end();
    if (governor == earlier.end())
        throw Error(R"("when" must name one earlier option, as in {{"layout": ["line", "grid"]}})");
    option.governor = governor - earlier.begin();
    for (const Json& value : when.front()) // a lone value counts as a list of one
        option.inEffectAt.push_back(valueFromJson(*governor, value, {}));
}

Option readOption(const Json& json, const std::vector<Option>& earlier) {
    Option option{};
    option.key = wordIn(json, "key", "_");
    concerning(fmt::format("the option \"{}\"", option.key), [&] {
        if (std::ranges::count(earlier, option.key, &Option::key) != 0)
            throw Error("it is declared twice");
        const std::size_t type = choiceIn(json, "type", typeNames);
        option.type = Type(type);
        option.unit = textIn(json, "unit");
        option.help = textIn(json, "help");
        option.choices = wordsIn(json, "choices");
        if (option.type == Type::Choice && option.choices.empty())
            throw Error("\"choices\" must be a list of words");
        readRange(option, json);
        if (!json.contains("default"))
            throw Error("it has no \"default\"");
        // A value is checked against the type of the default.
        option.defaultValue = Options{false, 0, 0.0, glm::dvec2(), glm::dvec3(), glm::dvec3(), std::string(), 0}[type];
        option.defaultValue = concerning("its default", [&] { return valueFromJson(option, json["default"], {}); });
        if (json.contains("when"))
            readCondition(option, json["when"], earlier);
    });
    return option;
}

void readShape(Plugin& plugin, std::string_view name) {
    const auto info = std::ranges::find(allKinds(), name, &KindInfo::key);
    if (info == allKinds().end() || info->family != Family::Shape || info->kind == Kind::Mesh ||
        plugin.kind != PluginKind::Generator || !plugin.options.empty())
        throw Error(R"("shape" must name a shape such as "box", in a generator that has no "options")");
    plugin.shape = info->kind;
    for (const Property* property : info->properties)
        if (!infoOf(Kind::Mesh).has(*property) && std::size_t(property->type) < typeNames.size())
            plugin.options.push_back({*property});
}

/// `plugin` comes with what the plugins of one manifest share.
Plugin readPlugin(Plugin plugin, const Json& json, bool needsId) {
    if (needsId || json.contains("id"))
        plugin.id = wordIn(json, "id", "_-.");
    plugin.name = textIn(json, "name", labelOf(plugin.id));
    if (plugin.name.empty())
        throw Error("\"name\" must not be empty");
    plugin.help = textIn(json, "help");
    plugin.kind = PluginKind(choiceIn(json, "kind", kindNames, "importer"));
    if (plugin.kind == PluginKind::Importer || plugin.kind == PluginKind::Exporter) {
        const std::vector<std::string_view> extensions = wordsIn(json, "extensions");
        if (extensions.empty() || !std::ranges::all_of(extensions, [](auto word) {
                return word.size() > 1 && word.find_last_of("./") == 0 && word[0] == '.';
            }))
            throw Error(R"("extensions" must be a list such as [".obj"])");
        for (const std::string_view extension : extensions)
            plugin.extensions.push_back(extensionOf(fmt::format("model{}", extension)));
    }
    if (json.contains("options")) {
        if (!json["options"].is_array())
            throw Error("\"options\" must be a list");
        for (const Json& option : json["options"])
            plugin.options.push_back(readOption(option, plugin.options));
    }
    if (json.contains("shape"))
        readShape(plugin, textIn(json, "shape"));
    return plugin;
}

std::vector<Plugin> readPlugins(Plugin shared, const std::string& text) {
    shared.declaration = std::make_shared<const Json>(parseJson(text));
    const Json& json = *shared.declaration;
    if (!json.contains("api") || !json["api"].is_number_unsigned())
        throw Error("it has no \"api\" version number");
    if (json["api"] != RAYSTAGE_PLUGIN_API_VERSION)
        throw Error("it is for plugin interface {}, and this Raystage has {}", json["api"].dump(),
                    RAYSTAGE_PLUGIN_API_VERSION);
    if (textIn(json, "library").empty())
        throw Error("\"library\" must name a file");
    shared.library = shared.manifest.parent_path() / textIn(json, "library");
    shared.version = textIn(json, "version");
    try {
        checkReadable(shared.library);
    } catch (const Error& problem) {
        shared.problem = problem.what();
    }
    if (!json.contains("plugins"))
        return {readPlugin(shared, json, false)};
    if (!json["plugins"].is_array() || json["plugins"].empty())
        throw Error("\"plugins\" must be a list of one or more");
    std::vector<Plugin> plugins;
    for (const Json& entry : json["plugins"])
        plugins.push_back(
            concerning(fmt::format("plugin {}", plugins.size() + 1), [&] { return readPlugin(shared, entry, true); }));
    return plugins;
}

} // namespace

std::string_view nameOf(PluginKind kind) {
    return kind == PluginKind::Unknown ? "unknown" : kindNames[std::size_t(kind)];
}

std::string_view nameOf(Type type) {
    return typeNames.at(std::size_t(type));
}

bool Option::hasEffect(const Options& options) const {
    return inEffectAt.empty() || std::ranges::count(inEffectAt, options[governor]) != 0;
}

std::vector<Plugin> readManifest(const fs::path& manifest) {
    constexpr std::uint64_t mostBytes = 1 << 20;
    Plugin plugin;
    plugin.manifest = manifest;
    plugin.id = plugin.name = textOfPath(manifest.parent_path().filename());
    if (plugin.id.empty()) // at the root of the file system
        plugin.id = plugin.name = "plugin";
    try {
        const std::string text = readFile(manifest, mostBytes);
        return concerning(manifest, [&] { return readPlugins(plugin, text); });
    } catch (const Error& problem) {
        plugin.problem = problem.what();
        return {plugin};
    }
}

} // namespace raystage
