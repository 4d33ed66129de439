#include "render/engine/gpu_dump.h"

#include "render/compile/sample_counts.h"
#include "render/cuda/check/dump.h"
#include "render/cuda/scene_copy.h"
#include "render/engine/final_render.h"
#include "render/engine/renderer.h"

namespace raystage {

std::string dumpForGpu(const Scene& scene, Warnings& warnings) {
    const Shot shot = shotOf(scene);
    Renderer renderer(Accelerator::Use::Rendering);
    renderer.setScene(scene, {});
    renderer.start(shot, {});
    if (shot.mode == Mode::Path) {
        renderer.survey(targetSamples(scene, shot.mode), {});
        renderer.addPass(1, [](std::uint64_t) { return true; }); // which sets the number of photons
    }
    warnings = renderer.warnings();

    cuda::Dump dump;
    dump.samples = targetSamples(scene, shot.mode);
    kernel::SceneData data = renderer.data();
    data.caustics.photons = std::min(data.caustics.photons, (1u << 30) / dump.samples); // all samples are one pass
    cuda::SceneCopy copy(dump, Bvh::Use::Rendering);
    copy.follow(renderer.compiled(), true, {});
    dump.setScene(copy.sceneFor(data));

    const glm::ivec2 size = shot.region.size();
    std::vector<Region> rows;
    rows.reserve(size.y);
    for (int y = 0; y < size.y; ++y)
        rows.push_back({{0, y}, {size.x, y + 1}});
    dump.picture.resize(std::size_t(size.x) * size.y);
    renderer.cpu().sample({data, rows, 0, dump.samples, [] { return true; }},
                          [&](std::size_t row, std::span<const glm::vec4> sums) {
                              for (std::size_t x = 0; std::cmp_less(x, size.x); ++x)
                                  dump.picture[row * size.x + x] = dump.pixelOf(&sums[x * kernel::targetsPerPixel].x);
                          });
    return dump.encode();
}

} // namespace raystage
