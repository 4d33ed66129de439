#include "plugins/host/plugin_folder.h"

#include "plugins/api/limits.h"
#include "plugins/api/raystage_plugin.h"
#include "plugins/host/import_process.h"
#include "plugins/host/scene_assembler.h"
#include "scenegraph/io/files.h"

#include <QString>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// Messages quote names from the model, which may be in any encoding.
std::string asUtf8(const std::string& text) {
    return QString::fromStdString(text).toStdString();
}

MeshData receiveMesh(ImportProcess& process) {
    return {process.nextPart<std::vector<glm::vec3>>(),     process.nextPart<std::vector<glm::vec3>>(),
            process.nextPart<std::vector<glm::vec2>>(),     process.nextPart<std::vector<glm::uvec3>>(),
            process.nextPart<std::vector<std::uint32_t>>(), process.nextPart<std::vector<glm::vec2>>(),
            process.nextPart<std::vector<glm::vec4>>()};
}

void receiveScene(ImportProcess& process, SceneAssembler& assembler) {
    for (Message kind = process.nextMessage(); kind != Message::Done; kind = process.nextMessage()) {
        const std::string first = process.nextPart();
        if (kind == Message::Mesh) {
            assembler.addMesh(first, receiveMesh(process));
        } else if (kind == Message::EmbeddedImage) {
            std::string bytes = process.nextPart();
            assembler.addImage(first, ImageSource::embedded(std::move(bytes), process.nextPart()));
        } else if (kind == Message::LinkedImage) {
            assembler.addImage(first, ImageSource::linked(process.nextPart()));
        } else if (kind == Message::Edits) {
            assembler.applyJsonEdits(first);
        } else if (kind == Message::Warning) {
            assembler.warn(asUtf8(first));
        } else if (kind == Message::Space) {
            assembler.describeSpace(process.nextPart<std::vector<double>>(), !first.empty());
        } else if (kind == Message::SideFile) {
            assembler.noteSideFile(first);
        } else if (kind == Message::Substitute) {
            assembler.noteSubstitute(asUtf8(first), process.nextPart());
        } else {
            throw Error("{}", asUtf8(first));
        }
    }
}

void checkManifest(const Json& manifest) {
    const auto isExtension = [](const Json& item) {
        return item.is_string() && item.get<std::string>().starts_with('.');
    };
    if (!manifest.contains("api") || !manifest["api"].is_number_unsigned())
        throw Error("it has no \"api\" version number");
    if (manifest["api"] != RAYSTAGE_PLUGIN_API_VERSION)
        throw Error("it is for plugin interface {}, and this Raystage has {}", manifest["api"].dump(),
                    RAYSTAGE_PLUGIN_API_VERSION);
    if (!manifest.contains("library") || !manifest["library"].is_string())
        throw Error("\"library\" must name a file");
    if (!manifest.contains("extensions") || !manifest["extensions"].is_array() ||
        !std::ranges::all_of(manifest["extensions"], isExtension))
        throw Error(R"("extensions" must be a list such as [".obj"])");
}

} // namespace

PluginFolder::PluginFolder(const fs::path& folder) : folder_(folder) {
    std::error_code absent;
    const std::set<fs::path> plugins(fs::directory_iterator(folder, absent), fs::directory_iterator{});
    for (const fs::path& plugin : plugins) {
        try {
            if (fs::is_directory(plugin, absent))
                readManifest(plugin / "plugin.json");
        } catch (const Error& problem) {
            problems_.emplace_back(problem.what());
        }
    }
}

void PluginFolder::readManifest(const fs::path& manifest) {
    const std::string text = readFile(manifest);
    concerning(manifest, [&] {
        const Json json = parseJson(text);
        checkManifest(json);
        const fs::path library = fs::absolute(manifest).parent_path() / json["library"].get<std::string>();
        checkReadable(library);
        for (const Json& extension : json["extensions"])
            libraries_.emplace(extensionOf("model" + extension.get<std::string>()), library);
    });
}

std::vector<std::string> PluginFolder::extensions() const {
    std::vector<std::string> list;
    list.reserve(libraries_.size());
    for (const auto& [extension, library] : libraries_)
        list.push_back(extension);
    return list;
}

std::string PluginFolder::whyUnknown(const std::string& extension) const {
    std::string cause = extension.empty() ? "it has no extension to tell its format by"
                                          : fmt::format("no importer reads {} files", extension);
    if (!libraries_.empty())
        cause += fmt::format(" (the known formats are {})", fmt::join(extensions(), " "));
    else if (problems_.empty())
        cause += fmt::format("; there are no plugins in {}", folder_.string());
    for (const std::string& problem : problems_)
        cause += "; a plugin cannot be used: " + problem;
    return cause;
}

LoadedInput PluginFolder::import(const fs::path& file, const std::stop_token& stop,
                                 const ImportOptions& options) const {
    checkReadable(file);
    return concerning(file, [&] {
        const auto library = libraries_.find(extensionOf(file));
        if (library == libraries_.end())
            throw Error("{}", whyUnknown(extensionOf(file)));
        plugin::fileSizeLimit.check(fs::file_size(file));
        SceneAssembler assembler(fs::absolute(file).parent_path());
        ImportProcess process(library->second, file, stop);
        receiveScene(process, assembler);
        return assembler.finish(options, stop);
    });
}

} // namespace raystage
