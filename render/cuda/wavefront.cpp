#include "render/cuda/wavefront.h"

#include "render/stopwatch.h"

namespace raystage::cuda {
namespace {

/// What one ray can lead to in each mode.
struct Offspring {
    uint32_t paths, shadows;
};

Offspring offspringIn(const kernel::SceneData& scene) {
    if (scene.tracer == kernel::Tracer::Path)
        return {2, scene.lightSamples};                            // a bounce, and a ray that the ground mirrors
    return {scene.tracer == kernel::Tracer::Whitted ? 3u : 0u, 0}; // through a hole, reflected and refracted
}

template <class T>
void download(Device& device, std::vector<T>& to, const Buffer& from, std::size_t count) {
    to.resize(count);
    device.download(std::as_writable_bytes(std::span(to)), from.as());
}

} // namespace

void Wavefront::forEachGroup(const Work& work, std::size_t mostSlots, const Take& take,
                             const std::function<bool()>& finish) {
    std::vector<Tile> group;
    for (std::size_t first = 0; first < work.tiles.size(); first += group.size()) {
        launch_ = {.scene = work.scene, .firstSample = work.firstSample, .sampleCount = work.sampleCount};
        launch_.nextSample = work.firstSample;
        group.clear();
        for (Tile tile : work.tiles.subspan(first)) {
            if (!group.empty() && launch_.slotCount + tile.width * tile.height > mostSlots)
                break;
            tile.firstSlot = launch_.slotCount;
            launch_.slotCount += tile.width * tile.height;
            group.push_back(tile);
        }
        launch_.tiles = tiles_.reserve<Tile>(group.size());
        launch_.tileCount = group.size();
        tiles_.upload(0, std::as_bytes(std::span(group)));
        if (!finish())
            return;
        take({first, group, hostValues_, hostParts_});
    }
}

uint32_t Wavefront::launchCameraRays(Stage stage, uint32_t most) {
    const std::uint64_t samplesLeft = launch_.sampleCount - (launch_.nextSample - launch_.firstSample);
    const uint32_t count = std::min<std::uint64_t>(most, samplesLeft * launch_.slotCount - launch_.nextSlot);
    device_.launch(stage, launch_, count);
    launch_.nextSample += (launch_.nextSlot + count) / launch_.slotCount;
    launch_.nextSlot = (launch_.nextSlot + count) % launch_.slotCount;
    return count;
}

void Wavefront::findParts(const Work& work, const Take& take) {
    Pace pace(device_.residentThreads());
    forEachGroup(work, std::size_t(4) * pace.mostRays() / (work.sampleCount + 1), take, [&] {
        const std::size_t rays = std::size_t(launch_.slotCount) * work.sampleCount;
        launch_.values = values_.reserve<float>(launch_.slotCount);
        launch_.parts = parts_.reserve<uint32_t>(rays);
        while (hasCameraRays()) {
            if (!work.goesOn())
                return false;
            const Stopwatch watch;
            const uint32_t count = launchCameraRays(Stage::FindParts, pace.rays());
            download(device_, hostParts_, parts_, 1); // to wait for it
            pace.note(count, watch.seconds());
        }
        download(device_, hostValues_, values_, launch_.slotCount);
        download(device_, hostParts_, parts_, rays);
        return true;
    });
}

std::optional<ExactSums> Wavefront::sendPhotons(const Work& work) {
    const kernel::SceneData& scene = work.scene.data;
    const uint32_t count = scene.caustics.photons * work.sampleCount;
    const uint32_t sums = splatSumsPerPixel * scene.camera.width * scene.camera.height;
    launch_ = {.scene = work.scene, .firstSample = work.firstSample};
    launch_.sums = launch_.splats = {coarseSplats_.reserve<ExactSums::Integer>(sums),
                                     fineSplats_.reserve<ExactSums::Integer>(sums)};
    device_.launch(Stage::Clear, launch_, sums);

    Pace pace(device_.residentThreads());
    reserveQueues(std::min(pace.mostRays(), count));
    reserveStack(0, std::min(pace.mostRays(), count));
    while (launch_.firstPhoton < count) {
        const uint32_t wave = std::min(pace.rays(), count - launch_.firstPhoton);
        const Stopwatch watch;
        limitQueues(wave, wave, wave);
        const QueueSizes none{};
        sizes_.upload(0, std::as_bytes(std::span(&none, 1)));
        device_.launch(Stage::StartPhotons, launch_, wave);
        for (uint32_t left = wave; left > 0;) {
            if (!work.goesOn())
                return std::nullopt;
            device_.launch(Stage::ShadePhotons, launch_, left);
            device_.launch(Stage::Splats, launch_, left);
            if (left = awaitQueues(left); left > 0) {
                device_.launch(scene.hasHoles ? Stage::TraceWithHoles : Stage::Trace, launch_, left);
                device_.launch(Stage::LandPhotons, launch_, left);
            }
        }
        launch_.firstPhoton += wave;
        pace.note(wave, watch.seconds());
    }
    return launch_.splats;
}

void Wavefront::sample(const Work& work, const Take& take) {
    const bool hasPhotons = work.scene.data.caustics.photons > 0;
    const std::optional<ExactSums> splats = hasPhotons ? sendPhotons(work) : std::nullopt;
    if (hasPhotons && !splats)
        return;
    Pace pace(device_.residentThreads());
    forEachGroup(work, pace.mostRays() / 2, take, [&] {
        const uint32_t sums = launch_.slotCount * sumsPerPixel;
        launch_.sums = {coarse_.reserve<ExactSums::Integer>(sums), fine_.reserve<ExactSums::Integer>(sums)};
        launch_.values = values_.reserve<float>(sums);
        device_.launch(Stage::Clear, launch_, sums);
        if (splats) {
            launch_.splats = *splats;
            device_.launch(Stage::AddSplats, launch_, launch_.slotCount);
        }
        if (!traceAll(work, pace))
            return false;
        device_.launch(Stage::Resolve, launch_, sums);
        download(device_, hostValues_, values_, sums);
        return true;
    });
}

bool Wavefront::traceAll(const Work& work, Pace& pace) {
    // Memory is set aside for the largest wave now, so that a change of pace allocates nothing.
    const uint32_t mostRays =
        std::min<std::uint64_t>(pace.mostRays(), std::uint64_t(launch_.slotCount) * work.sampleCount);
    const std::size_t branches = std::max(offspringIn(work.scene.data).paths, 1u);
    reserveQueues(mostRays);
    reserveStack(0, mostRays * branches);
    for (uint32_t waiting = 0; waiting > 0 || hasCameraRays();) {
        if (!work.goesOn())
            return false;
        const Stopwatch watch;
        uint32_t wave = std::min(pace.rays(), mostRays);
        if (waiting < wave && hasCameraRays()) {
            launch_.paths.first = waiting;
            waiting += launchCameraRays(Stage::Start, wave - waiting);
        }
        wave = std::min(wave, waiting);
        reserveStack(waiting, waiting - wave + wave * branches);
        waiting = waiting - wave + step(waiting, wave);
        pace.note(wave, watch.seconds());
    }
    return true;
}

void Wavefront::reserveStack(uint32_t kept, std::size_t needed) {
    using Stack = Records<Aged<kernel::Path>>;
    if (Stack::bytesFor(needed) > stack_.size()) {
        std::vector<std::byte> held;
        if (kept > 0)
            download(device_, held, stack_, Stack::bytesFor(kept));
        stack_.resize(Stack::bytesFor(kept > 0 ? 2 * needed : needed));
        stack_.upload(0, held);
    }
    launch_.paths.records = {stack_.as<uint32_t>()};
}

void Wavefront::reserveQueues(uint32_t wave) {
    const auto wordsIn = [](Buffer& buffer, std::size_t bytes) { return buffer.reserve<uint32_t>(bytes / 4); };
    // These are device addresses, and are not followed here.
    launch_.sizes = sizes_.reserve<QueueSizes>(1);
    launch_.paths.size = &launch_.sizes->paths;
    launch_.traced = {wordsIn(traced_, launch_.traced.bytesFor(wave))};
    if (launch_.scene.data.tracer != kernel::Tracer::Path)
        return;
    const uint32_t room = (wave + launch_.traced.lanes - 1) / launch_.traced.lanes * launch_.traced.lanes;
    uint32_t* words = wordsIn(arrivals_, launch_.traced.bytesFor(std::size_t(room) * shadingKinds));
    for (uint32_t kind = 0; kind < shadingKinds; ++kind)
        launch_.arrivals[kind] = {{words}, &launch_.sizes->arrivals[kind], kind * room};
    const std::size_t shadows = std::size_t(wave) * offspringIn(launch_.scene.data).shadows;
    launch_.shadows = {{wordsIn(shadows_, launch_.shadows.records.bytesFor(shadows))}, &launch_.sizes->shadows};
}

void Wavefront::limitQueues(uint32_t arrivals, uint32_t paths, uint32_t shadows) {
    launch_.paths.capacity = paths;
    launch_.shadows.capacity = shadows;
    for (auto& queue : launch_.arrivals)
        queue.capacity = arrivals;
}

uint32_t Wavefront::step(uint32_t waiting, uint32_t wave) {
    const kernel::SceneData& scene = launch_.scene.data;
    const Offspring offspring = offspringIn(scene);
    launch_.paths.first = waiting - wave;
    limitQueues(wave, wave * offspring.paths, wave * offspring.shadows);
    device_.launch(scene.hasHoles ? Stage::TraceWithHoles : Stage::Trace, launch_, wave);
    if (scene.tracer == kernel::Tracer::Path)
        shadePaths(wave);
    else
        device_.launch(scene.tracer == kernel::Tracer::Solid ? Stage::Solid : Stage::Whitted, launch_, wave);
    return awaitQueues(wave);
}

uint32_t Wavefront::awaitQueues(uint32_t wave) {
    QueueSizes sizes;
    device_.download(std::as_writable_bytes(std::span(&sizes, 1)), sizes_.as());
    if (sizes.paths > launch_.paths.capacity || sizes.shadows > launch_.shadows.capacity ||
        std::ranges::max(sizes.arrivals) > wave)
        throw DeviceFailure("a queue of rays overflowed");
    rays_ += wave + sizes.shadows;
    return sizes.paths;
}

/// Only the device knows how full each queue is, so there is a thread for each place, and the spare ones end at once.
void Wavefront::shadePaths(uint32_t wave) {
    device_.launch(Stage::Arrive, launch_, wave);
    for (uint32_t kind = 0; kind < shadingKinds; ++kind)
        device_.launch(Stage(uint32_t(Stage::ShadeOpaque) + kind), launch_, wave);
    device_.launch(launch_.scene.data.hasHoles ? Stage::ShadowsWithHoles : Stage::Shadows, launch_,
                   launch_.shadows.capacity);
}

} // namespace raystage::cuda
