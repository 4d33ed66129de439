#include "render/cli/serve/served_render.h"

#include "plugins/bridge/conversation.h"
#include "render/cli/plugins/image_filters.h"
#include "render/cli/serve/pictures.h"
#include "render/engine/devices.h"
#include "render/engine/final_render.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystage::bridge {
namespace {

Frame progressFrame(RequestId id, const Progress& progress) {
    return frameOf({{"type", "progress"},
                    {"id", toJson(id)},
                    {"fraction", progress.fraction},
                    {"samples", progress.samples},
                    {"seconds_left", progress.secondsLeft ? Json(*progress.secondsLeft) : Json()},
                    {"denoising", progress.isDenoising}});
}

Frame pictureFrame(RequestId id, Picture picture, const Json& more) {
    for (std::size_t pixel = 0; pixel < picture.backdrop.size(); ++pixel)
        picture.pixels[pixel] = picture.overBackdrop(pixel);
    std::vector<Buffer> buffers;
    buffers.push_back(bottomRowFirst(as_bytes(std::span(picture.pixels)), picture.height));
    Json header{
        {"type", "picture"}, {"id", toJson(id)}, {"width", picture.width}, {"height", picture.height}, {"pixels", 0}};
    header.update(more);
    for (Pass& pass : picture.passes) {
        header["passes"].push_back({{"name", pass.name}, {"channels", pass.channels}, {"values", buffers.size()}});
        const std::vector<float> values = std::move(pass.values);
        buffers.push_back(bottomRowFirst(as_bytes(std::span(values)), picture.height));
    }
    return frameOf(header, std::move(buffers));
}

Frame doneFrame(RequestId id, bool isCancelled, const Warnings& warnings) {
    return frameOf({{"type", "done"}, {"id", toJson(id)}, {"cancelled", isCancelled}, {"warnings", warnings}});
}

} // namespace

std::string deviceIn(const Message& request) {
    std::string device = request.text("device", "auto");
    if (device != "auto" && std::ranges::find(devices, device) == devices.end())
        throw Error("there is no device \"{}\"; this version has {}", device, fmt::join(devices, ", "));
    return device;
}

ServedRender::ServedRender(Connection& connection, const Scene& scene, const Message& request, RequestId id)
    : connection_(connection), id_(id), device_(deviceIn(request)), wantsPreviews_(request.flag("previews", true)),
      wantedPasses_(request.has("passes") ? std::optional(request.texts("passes")) : std::nullopt) {
    thread_ = std::jthread([this, scene](const std::stop_token& stop) {
        Frame answer = render(scene, stop);
        isOver_ = true; // before the client can know, and ask for the next
        connection_.send(std::move(answer));
    });
}

Frame ServedRender::render(const Scene& scene, const std::stop_token& stop) {
    RenderObserver observer{
        [&](const Progress& progress) { connection_.send(progressFrame(id_, progress), "progress"); }};
    if (wantsPreviews_)
        observer.preview = [&](Picture preview) {
            connection_.send(pictureFrame(id_, std::move(preview), {{"final", false}}), "preview");
        };
    try {
        concerning(device_, [&] { return describeDevice(device_); });
        RenderResult result = renderScene(scene, observer, stop, {}, driverOf(device_));
        if (!stop.stop_requested())
            result.picture = applyImageFilters(std::move(result.picture), scene, stop, &result.warnings);
        std::erase_if(result.picture.passes, [&](const Pass& pass) {
            return wantedPasses_ && std::ranges::find(*wantedPasses_, pass.name) == wantedPasses_->end();
        });
        const Json more{{"final", true},
                        {"samples", result.samples},
                        {"seconds", result.seconds},
                        {"passes", Json::array()},
                        {"notes", result.picture.passNotes}};
        connection_.send(pictureFrame(id_, std::move(result.picture), more));
        return doneFrame(id_, stop.stop_requested(), result.warnings);
    } catch (const Cancelled&) {
        return doneFrame(id_, true, {});
    } catch (const std::exception& failure) {
        return errorFrame(id_, failure.what());
    }
}

} // namespace raystage::bridge
