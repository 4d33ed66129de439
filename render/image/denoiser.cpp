#include "render/image/denoiser.h"

#include "render/image/abandonable.h"

#include <OpenImageDenoise/oidn.hpp>
#include <glm/common.hpp>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <numbers>
#include <span>

namespace raystage {
namespace {

/// The network darkens a picture's edges, so it is given a larger picture that goes on in mirror image.
constexpr int margin = 16;
/// How much it is shown of the clean pixels around the noisy ones.
constexpr int context = 32;

int mirrored(int position, int size) {
    const int folded = std::abs(position) % (2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
}

/// The part of a picture that is worth denoising, which is often a third of a packshot.
struct Window {
    glm::ivec2 start, end;

    /// With its margin, which may reach outside the picture. It starts on the network's grid of 16 pixels.
    template <class IsNoisy>
    Window(glm::ivec2 size, IsNoisy isNoisy) : start(size), end(0) {
        for (glm::ivec2 at(0); at.y < size.y; ++at.y)
            for (at.x = 0; at.x < size.x; ++at.x)
                if (isNoisy(std::size_t(at.y) * size.x + at.x))
                    start = min(start, at), end = max(end, at + 1);
        if (isEmpty())
            return;
        start = max(start - context, 0) / margin * margin - margin;
        end = min(end + context, size) + margin;
    }

    bool isEmpty() const { return end.x == 0; }
    glm::ivec2 size() const { return end - start; }
};

int threadsOfCaller() {
    const std::size_t allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(int(allowed), tbb::this_task_arena::max_concurrency());
}

struct Denoiser {
    int width, height;
    Window window;
    std::stop_token stop;
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);

    /// The first one takes a tenth of a second and cannot be stopped, so it is made where the work is done.
    Denoiser(glm::ivec2 size, Window part, int threads, std::stop_token token)
        : width(size.x), height(size.y), window(part), stop(std::move(token)) {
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
        padded.reserve(std::size_t(window.size().x) * window.size().y);
        for (int y = window.start.y; y < window.end.y; ++y)
            for (int x = window.start.x; x < window.end.x; ++x)
                padded.push_back(convert(values[std::size_t(mirrored(y, height)) * width + mirrored(x, width)]));
        for (const char* name : names)
            filter.setImage(name, padded.data(),
                            sizeof(T) == sizeof(float) ? oidn::Format::Float : oidn::Format::Float3, window.size().x,
                            window.size().y);
        return padded;
    }

    template <class T, class Convert = std::identity>
    void crop(const std::vector<T>& padded, std::span<T> values, Convert convert = {}) const {
        const glm::ivec2 size = window.size(), start = window.start;
        for (int y = margin; y < size.y - margin; ++y)
            std::ranges::transform(std::span(padded).subspan(std::size_t(y) * size.x + margin, size.x - 2 * margin),
                                   &values[std::size_t(start.y + y) * width + start.x + margin], convert);
    }

    void run(oidn::FilterRef& filter) {
        // It works in overlapping tiles that fit this. Small ones cost a large picture more, so it gets more room.
        constexpr std::int64_t pixelsPerMegabyte = 12'000;
        const int megabytes = int(std::int64_t(window.size().x) * window.size().y / pixelsPerMegabyte);
        filter.set("maxMemoryMB", std::clamp(megabytes, 400, 600));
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
        const Window window(size, [&](std::size_t at) { return light[at] != glm::vec3(0); });
        if (window.isEmpty())
            return std::move(light);
        Denoiser denoiser(size, window, threads, stop);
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

std::vector<glm::vec3> cleanAlbedos(glm::ivec2 size, std::vector<glm::vec3> albedos, std::vector<char> areNoisy,
                                    const std::stop_token& stop) {
    return awaitUnlessStopped(stop, [size, stop, threads = threadsOfCaller(), albedos = std::move(albedos),
                                     areNoisy = std::move(areNoisy)]() mutable {
        const Window window(size, [&](std::size_t at) { return areNoisy[at] != 0; });
        if (window.isEmpty())
            return std::move(albedos);
        Denoiser denoiser(size, window, threads, stop);
        oidn::FilterRef filter = denoiser.device.newFilter("RT");
        const std::vector padded = denoiser.attach<glm::vec3>(filter, {"albedo", "output"}, albedos);
        filter.set("quality", oidn::Quality::Fast);
        denoiser.run(filter);
        std::vector<glm::vec3> cleaned(albedos.size());
        denoiser.crop<glm::vec3>(padded, cleaned);
        for (std::size_t at = 0; at < albedos.size(); ++at)
            if (areNoisy[at] != 0)
                albedos[at] = cleaned[at];
        return std::move(albedos);
    });
}

std::vector<float> cleanShares(glm::ivec2 size, std::vector<float> shares, std::vector<float> wholes,
                               const std::stop_token& stop) {
    return awaitUnlessStopped(stop, [size, stop, threads = threadsOfCaller(), shares = std::move(shares),
                                     wholes = std::move(wholes)]() mutable {
        // The network is least sure at the ends of its range, which is where most shares lie.
        static constexpr float darkest = 0.1f, range = 0.5f;
        const auto toGrey = [](float share) { return darkest + range * share; };
        const Window window(size, [&](std::size_t at) { return shares[at] != wholes[at]; });
        if (window.isEmpty())
            return std::move(shares);
        Denoiser denoiser(size, window, threads, stop);
        oidn::FilterRef filter = denoiser.device.newFilter("RT");
        const std::vector paddedShares = denoiser.attach<float>(filter, {"color", "output"}, shares, toGrey);
        const std::vector paddedWholes = denoiser.attach<float>(filter, {"albedo"}, wholes, toGrey);
        // Told that the surface is flat, it no longer takes a shadow's noise for texture.
        const std::vector paddedNormals = denoiser.attach<float>(
            filter, {"normal"}, wholes, [](float whole) { return whole * std::numbers::inv_sqrt3_v<float>; });
        filter.set("hdr", true);
        filter.set("quality", oidn::Quality::Fast);
        denoiser.run(filter);
        denoiser.crop<float>(paddedShares, shares, [](float grey) { return std::max((grey - darkest) / range, 0.0f); });
        return std::move(shares);
    });
}

} // namespace raystage
