#include "plugins/api/limits.h"
#include "plugins/assimp/assimp_scene.h"
#include "plugins/assimp/side_files.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <cstring>

namespace raystage::importer {
namespace {

bool isWhole(std::string_view bytes) {
    constexpr std::size_t countOffset = 80, headerSize = 84, triangleSize = 50;
    std::uint32_t count = 0;
    if (bytes.size() >= headerSize)
        std::memcpy(&count, bytes.data() + countOffset, sizeof(count));
    if (bytes.size() == headerSize + triangleSize * count) {
        plugin::triangleLimit.check(count);
        return true;
    }
    const std::string_view text = trimmed(bytes);
    return lowered(trimmed(text.substr(text.find_last_of("\r\n") + 1))).starts_with("endsolid");
}

} // namespace

Model readStl(Job& job) {
    const std::string file = readBytes(job.file);
    const std::string_view bytes = withoutByteOrderMark(file);
    if (!isWhole(bytes))
        throw Error("the file is cut off, or is not an STL file");
    return {.nodes = {soleNodeOf(*parseWithAssimp(bytes, "stl", job.report), flatShading, job.report)}};
}

} // namespace raystage::importer
