#include "plugins/assimp/model.h"
#include "plugins/assimp/text.h"

namespace raystage::importer {
namespace {

void importFile(const plugin::Host& host, const std::filesystem::path& file) {
    const std::map<std::string, Model (*)(Job&)> readers{{".dae", readCollada}, {".fbx", readFbx}, {".glb", readGltf},
                                                         {".gltf", readGltf},   {".obj", readObj}, {".ply", readPly},
                                                         {".stl", readStl}};
    Job job(host, file);
    const Model model = readers.at(lowered(file.extension().native()))(job);
    sendModel(model, job, host);
    job.report.sendTo(host);
}

} // namespace
} // namespace raystage::importer

RAYSTAGE_IMPORTER(raystage::importer::importFile)
