#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/objects.h"

/// Text is refused, or else it gives a scene that can be walked, and that is the same after saving and loading.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) { // NOLINT(readability-identifier-naming)
    using namespace raystage;
    Scene scene;
    try {
        scene = parseScene({bytes, size}, std::filesystem::current_path()).scene;
    } catch (const Error&) {
        return 0;
    }
    visibleNodes(scene, Family::Shape);
    saveScene(scene, "again.raystage");
    if (loadScene("again.raystage").scene != scene)
        std::abort();
    return 0;
}
