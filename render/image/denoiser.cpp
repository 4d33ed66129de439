#include "render/image/denoiser.h"

#include "render/image/abandonable.h"

#include <OpenImageDenoise/oidn.hpp>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <numbers>
#include <span>

namespace raystage {
namespace {

/// The network darkens a picture's edges, so it is given a larger picture that goes on in mirror image.
constexpr int margin = 16;

int mirrored(int position, int size) {
    const int folded = std::abs(position) % (2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
}

int threadsOfCaller() {
    const std::size_t allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(int(allowed), tbb::this_task_arena::max_concurrency());
}

struct Denoiser {
    int width, height;
    std::stop_token stop;
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);

    /// The first one takes a tenth of a second and cannot be stopped, so it is made where the work is done.
    Denoiser(glm::ivec2 size, int threads, std::stop_token token)
        : width(size.x), height(size.y), stop(std::move(token)) {
        device.set("numThreads", threads);
        device.set("setAffinity", false);
        device.commit();
    }

    void checkStop() const {
        if (stop.stop_requested())
            throw Cancelled();
    }

    /// The filter reads the returned copy.
    template <class T, class Convert = std::identity>
    std::vector<T> attach(oidn::FilterRef& filter, std::initializer_list<const char*> names, std::span<const T> values,
                          Convert convert = {}) const {
        checkStop();
        std::vector<T> padded;
        padded.reserve(std::size_t(width + 2 * margin) * (height + 2 * margin));
        for (int y = -margin; y < height + margin; ++y)
            for (int x = -margin; x < width + margin; ++x)
                padded.push_back(convert(values[std::size_t(mirrored(y, height)) * width + mirrored(x, width)]));
        for (const char* name : names)
            filter.setImage(name, padded.data(),
                            sizeof(T) == sizeof(float) ? oidn::Format::Float : oidn::Format::Float3, width + 2 * margin,
                            height + 2 * margin);
        return padded;
    }

    template <class T>
    void crop(const std::vector<T>& padded, std::span<T> values) const {
        for (std::size_t y = 0; y < values.size() / width; ++y)
            std::copy_n(&padded[(y + margin) * (width + 2 * margin) + margin], width, &values[y * width]);
    }

    void run(oidn::FilterRef& filter) {
        constexpr int mostMegabytes = 600; // larger pictures are done in overlapping tiles
        filter.set("maxMemoryMB", mostMegabytes);
        filter.setProgressMonitorFunction(
            [](void* token, double) { return !static_cast<std::stop_token*>(token)->stop_requested(); }, &stop);
        checkStop();
        filter.commit();
        checkStop();
        filter.execute();
        const char* message = nullptr;
        const oidn::Error failure = device.getError(message);
        checkStop();
        if (failure != oidn::Error::None)
            throw Error("denoising failed: {}", message ? message : "no cause was given");
    }
};

} // namespace

std::vector<glm::vec3> cleanLight(glm::ivec2 size, std::vector<glm::vec3> light, std::vector<glm::vec3> albedos,
                                  std::vector<glm::vec3> normals, const std::stop_token& stop) {
    return awaitUnlessStopped(stop, [size, stop, threads = threadsOfCaller(), light = std::move(light),
                                     albedos = std::move(albedos), normals = std::move(normals)]() mutable {
        Denoiser denoiser(size, threads, stop);
        oidn::FilterRef filter = denoiser.device.newFilter("RT");
        const std::vector paddedLight = denoiser.attach<glm::vec3>(filter, {"color", "output"}, light);
        const std::vector paddedAlbedos = denoiser.attach<glm::vec3>(filter, {"albedo"}, std::exchange(albedos, {}));
        const std::vector paddedNormals = denoiser.attach<glm::vec3>(filter, {"normal"}, std::exchange(normals, {}));
        filter.set("hdr", true);
        denoiser.run(filter);
        denoiser.crop<glm::vec3>(paddedLight, light);
        return std::move(light);
    });
}

std::vector<float> cleanShares(glm::ivec2 size, std::vector<float> shares, std::vector<float> wholes,
                               const std::stop_token& stop) {
    return awaitUnlessStopped(stop, [size, stop, threads = threadsOfCaller(), shares = std::move(shares),
                                     wholes = std::move(wholes)]() mutable {
        // The network is least sure at the ends of its range, which is where most shares lie.
        static constexpr float darkest = 0.1f, range = 0.5f;
        const auto toGrey = [](float share) { return darkest + range * share; };
        Denoiser denoiser(size, threads, stop);
        oidn::FilterRef filter = denoiser.device.newFilter("RT");
        const std::vector paddedShares = denoiser.attach<float>(filter, {"color", "output"}, shares, toGrey);
        const std::vector paddedWholes = denoiser.attach<float>(filter, {"albedo"}, wholes, toGrey);
        // Told that the surface is flat, it no longer takes a shadow's noise for texture.
        const std::vector paddedNormals = denoiser.attach<float>(
            filter, {"normal"}, wholes, [](float whole) { return whole * std::numbers::inv_sqrt3_v<float>; });
        filter.set("hdr", true);
        filter.set("quality", oidn::Quality::Fast);
        denoiser.run(filter);
        denoiser.crop<float>(paddedShares, shares);
        for (float& share : shares)
            share = std::max((share - darkest) / range, 0.0f);
        return std::move(shares);
    });
}

} // namespace raystage
