#include "plugins/assimp/model.h"
#include "plugins/assimp/text.h"

namespace raystage::importer {
namespace {

void importFile(const plugin::Host& host, const std::filesystem::path& file) {
    const std::map<std::string, Model (*)(Job&)> readers{{".3ds", read3ds}, {".3mf", read3mf},  {".dae", readCollada},
                                                         {".fbx", readFbx}, {".glb", readGltf}, {".gltf", readGltf},
                                                         {".obj", readObj}, {".ply", readPly},  {".stl", readStl}};
    Job job(host, file);
    sendModel(readers.at(lowered(file.extension().native()))(job), job, host);
    job.report.send();
}

} // namespace
} // namespace raystage::importer

RAYSTAGE_IMPORTER(raystage::importer::importFile)
