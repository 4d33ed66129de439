// bvh-statistics SCENE.raystage...: what the GPU's trees cost to build, and how many steps path mode's rays take in
// them.

#include "render/compile/compiled_scene.h"
#include "render/kernel/geometry.h"
#include "scenegraph/io/scene_file.h"
#include "scenegraph/model/transform.h"
#include "tests/cuda/bvh/reference.h"

#include <ctime>

using namespace raystage;
using namespace raystage::kernel;

namespace {

/// Follows paths from the camera through three diffuse bounces.
void report(const std::string& name, const ObjectTable& table, const SceneData& scene, Bvh::Use use) {
    Bvh bvh(use);
    const std::clock_t start = std::clock();
    bvh.build(table, {});
    const double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;

    const Bounds bounds = bvh.bounds();
    Comparison comparison(table, bvh.data(), 0x1p-19 * (bounds.diagonal() + length(bounds.centre())));
    CountingTracer tracer(bvh.data(), table);
    Dice dice(1);
    while (comparison.rays < 200'000) {
        Ray<float> ray =
            scene.camera.rayThrough(Float2{dice.between(0, scene.camera.width), dice.between(0, scene.camera.height)});
        for (int bounce = 0; bounce <= 3; ++bounce) {
            const uint32_t noise = dice.bits() | 1;
            comparison.check(ray, infinity, noise);
            const Hit<float> hit = tracer.findHit(ray, infinity, noise);
            if (hit.part == noPart)
                break;
            const Geometry<float> at(scene.parts, ray, hit, true);
            const Float3 normal = at.outward * at.side;
            ray = {at.position + normal * at.clearance, normalize(normal + dice.direction())};
        }
    }
    const double rays = comparison.rays;
    fmt::print("{:12} {:9} {:7.2f} {:7.1f} {:6.1f} {:10.1f} {:9.1f} {:5} {:10} {:5} {}\n", name,
               use == Bvh::Use::Editing ? "editing" : "rendering", seconds,
               (bvh.nodes().size_bytes() + bvh.primitives().size_bytes()) / 1e6, tracer.steps.nodes / rays,
               tracer.steps.primitives / rays, tracer.steps.instances / rays, tracer.steps.deepestStack,
               comparison.ties + comparison.borderline, comparison.failures, comparison.firstFailure);
}

} // namespace

int main(int count, char** arguments) try {
    fmt::print("scene        use         CPU s      MB  nodes primitives instances stack borderline wrong\n");
    for (const std::filesystem::path file : std::span(arguments + 1, count - 1)) {
        const Scene scene = loadScene(file).scene;
        CompiledScene compiled;
        compiled.update(scene, {});
        const Entity* camera = activeCamera(scene);
        if (!camera)
            throw Error("{} has no camera", file.string());
        const View view = viewThrough(*camera, worldMatrix(scene, camera->id), 1920.0 / 1080);
        const SceneData data = compiled.dataFor({view, 1920, 1080});
        for (const Bvh::Use use : {Bvh::Use::Rendering, Bvh::Use::Editing})
            report(file.stem(), compiled.objects(), data, use);
    }
} catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return 1;
}
