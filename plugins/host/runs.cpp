#include "plugins/host/runs.h"

#include "plugins/api/limits.h"
#include "plugins/host/conversation.h"
#include "plugins/host/export_folder.h"
#include "scenegraph/io/files.h"

namespace raystage {
namespace fs = std::filesystem;
namespace {

Entity shapeMadeBy(const SceneAssembler& assembler) {
    const std::vector<const Entity*> nodes = assembler.scene().descendantsOf(Id::None);
    if (nodes.empty() && assembler.meshes().size() == 1)
        return Entity(Kind::Mesh).set(keys::shape::mesh, assembler.meshes().begin()->second);
    if (nodes.size() != 1 || nodes[0]->info().family != Family::Shape || !assembler.scene().all(Kind::Material).empty())
        throw Error("a generator must add one mesh or one shape, and nothing else");
    Entity shape = *nodes[0];
    shape.id = Id::None;
    return shape;
}

} // namespace

LoadedInput runImporter(const Plugin& plugin, const Options& options, const fs::path& file, const std::stop_token& stop,
                        const ImportOptions& placement) {
    checkReadable(file);
    return concerning(file, [&] {
        plugin::fileSizeLimit.check(fs::file_size(file));
        SceneAssembler assembler(fs::absolute(file).parent_path());
        converse({plugin, options, fs::absolute(file)}, assembler, stop);
        return assembler.finish(placement, stop);
    });
}

Warnings runExporter(const Plugin& plugin, const Options& options, const Scene& scene, const fs::path& file,
                     const std::stop_token& stop, const std::vector<Id>& selection) {
    checkWritable(file);
    return concerning(file, [&] {
        const ExportFolder folder(file);
        SceneAssembler assembler = SceneAssembler::changing(scene);
        try {
            converse({plugin, options, folder.file(), selection}, assembler, stop);
        } catch (const Error& failure) {
            throw Error("{}", folder.withoutItsPath(failure.what()));
        }
        folder.deliver();
        return assembler.warnings();
    });
}

Generated runGenerator(const Plugin& plugin, const Options& options, const std::stop_token& stop) {
    return concerning(plugin.name, [&] {
        SceneAssembler assembler = SceneAssembler::changing(Scene());
        converse({plugin, options}, assembler, stop);
        Entity node = shapeMadeBy(assembler);
        if (plugin.shape && node.kind != *plugin.shape)
            throw Error("its manifest promises a {}, and it gave a {}", infoOf(*plugin.shape).key, node.info().key);
        if (node.kind == Kind::Mesh)
            node.set(keys::shape::recipe, textOf(recipeOf(plugin, options)));
        return Generated{node.set(keys::name, plugin.name), assembler.warnings()};
    });
}

CommandResult runCommand(const Plugin& plugin, const Options& options, const Scene& scene,
                         const std::vector<Id>& selection, const std::stop_token& stop) {
    return concerning(plugin.name, [&] {
        SceneAssembler assembler = SceneAssembler::changing(scene);
        converse({plugin, options, {}, selection}, assembler, stop);
        return CommandResult{assembler.edits(), assembler.warnings()};
    });
}

Warnings runFilter(const Plugin& plugin, const Options& options, int width, int height, std::vector<glm::vec4>& pixels,
                   const std::stop_token& stop) {
    return concerning(plugin.name, [&] {
        SceneAssembler assembler = SceneAssembler::changing(Scene());
        converse({plugin, options, {}, {}, std::uint64_t(width), std::uint64_t(height), &pixels}, assembler, stop);
        return assembler.warnings();
    });
}

} // namespace raystage
