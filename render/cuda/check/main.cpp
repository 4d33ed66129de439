// raystage-gpu-check: renders a dumped scene on a GPU, compares it with the CPU's picture in the dump, and times it.
// It links nothing but the CUDA runtime, so that it can be carried to a machine with only a driver.

#include "render/cuda/check/dump.h"
#include "render/cuda/host_device.h"
#include "render/cuda/wavefront.h"
#include "render/stopwatch.h"

#include <cstdio>
#include <fstream>
#include <sstream>

namespace raystage::cuda {
namespace {

using kernel::Float3;

constexpr uint32_t tileSide = 16;
constexpr double mostDrift = 0.01;

std::unique_ptr<Device> openCard() {
#ifdef RAYSTAGE_HAS_CUDA
    return raystage_cuda_driver()->open();
#else
    throw DeviceFailure("this program was built without nvcc, so only --host works");
#endif
}

std::string contentsOf(const std::string& file) {
    std::ostringstream contents;
    if (!(contents << std::ifstream(file, std::ios::binary).rdbuf()))
        throw std::runtime_error("cannot be read");
    return std::move(contents).str();
}

std::vector<Tile> tilesOver(uint32_t width, uint32_t height) {
    std::vector<Tile> tiles;
    for (uint32_t y = 0; y < height; y += tileSide)
        for (uint32_t x = 0; x < width; x += tileSide)
            tiles.push_back({x, y, std::min(tileSide, width - x), std::min(tileSide, height - y)});
    return tiles;
}

void forEachPixel(const Tile& tile, std::size_t width, const auto& visit) {
    for (std::size_t slot = 0; slot < std::size_t(tile.width) * tile.height; ++slot)
        visit(tile.firstSlot + slot, (tile.y + slot / tile.width) * width + tile.x + slot % tile.width);
}

struct Rendering {
    std::vector<Float3> picture;
    double seconds, rays;
};

Rendering render(Wavefront& wavefront, const Work& work, const Dump& dump) {
    std::vector<Float3> picture(dump.picture.size());
    const std::uint64_t raysBefore = wavefront.rays();
    const Stopwatch stopwatch;
    wavefront.sample(work, [&](const Finished& finished) {
        for (const Tile& tile : finished.tiles)
            forEachPixel(tile, work.scene.data.camera.width, [&](std::size_t slot, std::size_t pixel) {
                picture[pixel] = dump.pixelOf(&finished.values[slot * sumsPerPixel]);
            });
    });
    return {std::move(picture), stopwatch.seconds(), double(wavefront.rays() - raysBefore)};
}

/// How far each tile's mean colour lies from the CPU's, summed, as a share of all the light.
double driftOf(const std::vector<Float3>& picture, const std::vector<Float3>& expected, const Work& work) {
    double drift = 0, total = 0;
    for (const Tile& tile : work.tiles) {
        Float3 difference{};
        forEachPixel(tile, work.scene.data.camera.width, [&](std::size_t, std::size_t pixel) {
            difference = difference + (picture[pixel] - expected[pixel]);
            total += average(abs(expected[pixel]));
        });
        drift += average(abs(difference));
    }
    return drift == 0 ? 0 : drift / total;
}

void writePfm(const std::string& file, const std::vector<Float3>& picture, std::size_t width) {
    std::ofstream out(file, std::ios::binary);
    out << "PF\n" << width << ' ' << picture.size() / width << "\n-1\n";
    for (std::size_t end = picture.size(); end > 0; end -= width)
        out.write(reinterpret_cast<const char*>(&picture[end - width]), width * sizeof(Float3));
    if (!out.flush())
        throw std::runtime_error(file + " cannot be written");
}

bool passes(const std::string& file, const std::string& pictureFile, bool isOnHost) {
    const Dump dump(contentsOf(file));
    const std::unique_ptr<Device> device = isOnHost ? std::make_unique<HostDevice>() : openCard();
    std::deque<Buffer> buffers;
    const DeviceScene scene = dump.placeOn(*device, buffers);
    const kernel::Camera& camera = scene.data.camera;
    const std::vector<Tile> tiles = tilesOver(camera.width, camera.height);
    const Work work{scene, tiles, 0, dump.samples, [] { return true; }};

    // The first render also loads the kernels and allocates the queues, so the second is timed.
    Wavefront wavefront(*device);
    const Rendering first = render(wavefront, work, dump), second = render(wavefront, work, dump);
    const bool repeats =
        std::ranges::equal(std::as_bytes(std::span(first.picture)), std::as_bytes(std::span(second.picture)));
    const double drift = driftOf(second.picture, dump.picture, work);
    std::printf("device: %s\npicture: %dx%d, %u samples\n", device->description().c_str(), camera.width, camera.height,
                dump.samples);
    std::printf("speed: %.0f rays in %.3f s, %.2f million a second\n", second.rays, second.seconds,
                1e-6 * second.rays / second.seconds);
    std::printf("drift from the CPU: %.4f%%, of %.0f%% allowed\n", 100 * drift, 100 * mostDrift);
    std::printf("two renders: %s\n", repeats ? "the same" : "different");
    if (!pictureFile.empty())
        writePfm(pictureFile, second.picture, camera.width);
    return repeats && drift < mostDrift;
}

} // namespace
} // namespace raystage::cuda

int main(int argc, char** argv) {
    std::vector<std::string> words(argv + 1, argv + argc);
    const bool isOnHost = std::erase(words, "--host") > 0;
    if (words.empty() || words.size() > 2 || words.front().starts_with('-') || words.back().starts_with('-')) {
        std::fputs("usage: raystage-gpu-check [--host] DUMP [PICTURE.pfm]\n", stderr);
        return 2;
    }
    try {
        const bool hasPassed = raystage::cuda::passes(words[0], words.size() > 1 ? words[1] : "", isOnHost);
        std::puts(hasPassed ? "passed" : "failed");
        return hasPassed ? 0 : 1;
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "raystage-gpu-check: %s: %s\n", words[0].c_str(), failure.what());
        return 1;
    }
}
