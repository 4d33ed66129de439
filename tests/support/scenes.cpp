#include "tests/support/scenes.h"

#include "scenegraph/io/assignment.h"
#include "scenegraph/io/scene_file.h"
#include "tests/support/scratch.h"

namespace raystage {

Scene sceneFrom(const std::string& sections) {
    const Scratch scratch;
    const LoadedScene loaded = loadScene(scratch.write("test.raystage", R"({"raystage": 1, )" + sections + "}"));
    if (!loaded.warnings.empty())
        throw Error("{}", loaded.warnings.front());
    return loaded.scene;
}

Scene with(Scene scene, const std::vector<std::string>& assignments) {
    for (const std::string& text : assignments)
        scene = applyEdits(scene, Assignment(text).editsFor(scene)).scene;
    return scene;
}

const Entity& named(const Scene& scene, std::string_view name) {
    for (const Entity* entity : scene.all())
        if (entity->name() == name)
            return *entity;
    throw Error("nothing is called {}", name);
}

glm::dvec4 meanOf(const Picture& picture) {
    glm::dvec4 sum(0);
    for (std::size_t at = 0; at < picture.pixels.size(); ++at)
        sum += picture.overBackdrop(at);
    return sum / double(picture.pixels.size());
}

} // namespace raystage
