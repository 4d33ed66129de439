#pragma once

#include "scenegraph/io/entity_json.h"

#include <optional>

namespace raystage {

enum class PluginKind { Importer, Exporter, Generator, Command, Filter, Unknown };

/// As a manifest has it, such as "importer".
std::string_view nameOf(PluginKind kind);
/// As a manifest has the type of an option, such as "number".
std::string_view nameOf(Type type);

/// One value for each option of a plugin, in their order.
using Options = std::vector<Value>;

struct Option : Property {
    std::size_t governor = 0;      ///< the earlier option that decides whether this one has an effect
    std::vector<Value> inEffectAt; ///< the values of that option at which it has; none means always

    bool hasEffect(const Options& options) const;
};

/// What a manifest says of one plugin.
struct Plugin {
    std::string id, name, help, version;
    PluginKind kind = PluginKind::Unknown;
    std::filesystem::path manifest, library;
    std::vector<std::string> extensions; ///< in lower case and with their dots
    std::optional<Kind> shape;           ///< the node that a generator gives, with the options as its properties
    std::vector<Option> options;
    std::string problem;                     ///< why it cannot be used, or empty
    std::shared_ptr<const Json> declaration; ///< owns the text that the options view
};

/// Never throws: a manifest that cannot be used gives one plugin, named after its folder, with a problem.
std::vector<Plugin> readManifest(const std::filesystem::path& manifest);

} // namespace raystage
