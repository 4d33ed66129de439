#include "render/cli/serve/served_view.h"

#include "render/cli/serve/pictures.h"
#include "render/cli/serve/served_render.h"
#include "scenegraph/model/transform.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystage::bridge {
namespace {

constexpr int longestSide = 8192;
constexpr double farthest = 1e12;

bool isOrdinary(const auto& vector) {
    return all(lessThan(abs(vector), decltype(abs(vector))(farthest)));
}

View viewOf(const Message& message) {
    const glm::dmat4 projection = message.matrix("projection");
    View view{.toWorld = rigidPart(message.matrix("matrix")),
              .halfSize = 1.0 / glm::dvec2(projection[0].x, projection[1].y),
              .isOrthographic = projection[2].w == 0,
              .apertureRadius = message.number("aperture_radius", 0, farthest, 0),
              .focusDistance = message.number("focus_distance", keys::camera::focusDistance.minimum, farthest, 1)};
    view.shift = view.halfSize * (view.isOrthographic ? -glm::dvec2(projection[3]) : glm::dvec2(projection[2]));
    if (view.isOrthographic) // its near plane often lies behind the eye
        view.toWorld[3] += view.toWorld[2] * (-1 - projection[3].z) / projection[2].z;
    if (!isOrdinary(view.halfSize) || view.halfSize.x <= 0 || view.halfSize.y <= 0 || !isOrdinary(view.shift) ||
        !isOrdinary(view.toWorld[0]) || !isOrdinary(view.toWorld[3]))
        throw Error("matrix and projection do not describe a view");
    return view;
}

glm::dvec2 cornerOf(const Message& message, const Key<glm::dvec2>& key) {
    return std::get<glm::dvec2>(message.has(key.key) ? valueFromJson(key, message[key.key], {}) : key.defaultValue);
}

ViewRequest showing(ViewRequest request, const Scene& scene) {
    request.scene = scene;
    request.mode = scene.render().get(keys::render::mode);
    return request;
}

} // namespace

ServedView::ServedView(Connection& connection)
    : connection_(connection),
      session_({std::bind_front(&ServedView::receive, this), [this](const std::string& failure) {
                    const std::scoped_lock lock(mutex_);
                    connection_.send(errorFrame(asked_.back().id, failure));
                }}) {}

void ServedView::look(const Message& message, RequestId id, const Scene& scene) {
    const ViewRequest request{.scene = Scene(),
                              .view = viewOf(message),
                              .width = message.integer("width", 1, longestSide),
                              .height = message.integer("height", 1, longestSide),
                              .regionStart = cornerOf(message, keys::render::regionStart),
                              .regionEnd = cornerOf(message, keys::render::regionEnd),
                              .wantsLinear = true,
                              .driver = driverOf(deviceIn(message))};
    const std::scoped_lock lock(mutex_);
    asked_.emplace_back(showing(request, Scene()), id);
    session_.post(showing(request, scene));
}

void ServedView::show(const Scene& scene) {
    const std::scoped_lock lock(mutex_);
    if (!asked_.empty())
        session_.post(showing(asked_.back().request, scene));
}

void ServedView::allowFrame() {
    const std::scoped_lock lock(mutex_);
    isFrameAllowed_ = true;
    sendIfAllowed();
}

void ServedView::receive(std::shared_ptr<const ViewFrame> frame) {
    const ViewRequest shown = showing(frame->request, Scene());
    const std::scoped_lock lock(mutex_);
    const auto newest = std::ranges::find(asked_.rbegin(), asked_.rend(), shown, &Asked::request);
    if (newest != asked_.rend())
        asked_.erase(asked_.begin(), std::prev(newest.base()));
    unsent_ = std::move(frame);
    sendIfAllowed();
}

void ServedView::sendIfAllowed() {
    if (!unsent_ || !std::exchange(isFrameAllowed_, false))
        return;
    const std::shared_ptr<const ViewFrame> frame = std::move(unsent_);
    std::vector<Buffer> pixels;
    pixels.push_back(bottomRowFirst(as_bytes(std::span(frame->linear)), frame->height));
    connection_.send(frameOf({{"type", "frame"},
                              {"view", toJson(asked_.front().id)},
                              {"width", frame->width},
                              {"height", frame->height},
                              {"pixels", 0},
                              {"samples", frame->samples},
                              {"target_samples", frame->targetSamples},
                              {"final", frame->isFinal},
                              {"seconds", frame->seconds},
                              {"warnings", frame->warnings}},
                             std::move(pixels)));
}

} // namespace raystage::bridge
