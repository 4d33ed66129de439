#include "scenegraph/io/mesh_file.h"
#include "scenegraph/schema/error.h"

/// Bytes are refused, or else they give a mesh that survives being stored again.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) { // NOLINT(readability-identifier-naming)
    using namespace raystage;
    Mesh mesh;
    try {
        mesh = decodeMesh({bytes, size});
    } catch (const Error&) {
        return 0;
    }
    if (decodeMesh(encodeMesh(*mesh)) != mesh)
        std::abort();
    return 0;
}
