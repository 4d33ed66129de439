#pragma once

#include "render/engine/view_session.h"
#include "scenegraph/model/transform.h"
#include "tests/support/scenes.h"

#include <mutex>

namespace raystage {

/// A little of everything, seen from straight above.
inline Scene stillLife() {
    return sceneFrom(R"("render": {"width": 75, "height": 50, "samples": 24, "noise_threshold": 0, "denoise": false},
        "world": {"environment": "studio", "ground": true, "ground_height": -0.5},
        "materials": [{"name": "Paint", "base_color": [0.8, 0.1, 0.1]}, {"name": "Glass", "transmission": 1},
                      {"name": "Veil", "alpha": 0.5, "emission": [1, 1, 0]}],
        "nodes": [{"type": "box", "name": "Box", "materials": ["Paint"]},
                  {"type": "sphere", "position": [1.2, 0, 0], "materials": ["Glass"]},
                  {"type": "torus", "position": [-1.2, 0, 0], "materials": ["Veil"]},
                  {"type": "spot_light", "name": "Spot", "position": [0, 0, 3]},
                  {"type": "camera", "name": "Eye", "position": [0, 0, 6]}])");
}

inline ViewRequest requestFor(const Scene& scene, Mode mode) {
    const Entity& camera = named(scene, "Eye");
    return {scene, viewThrough(camera, localMatrix(camera), 1.5), 75, 50, mode};
}

/// A session, and what it has delivered.
class Watched {
public:
    std::shared_ptr<const ViewFrame> finished(const ViewRequest& request) {
        session.post(request);
        std::shared_ptr<const ViewFrame> frame;
        if (!QTest::qWaitFor([&] { return (frame = latest()) && frame->request == request && frame->isFinal; }))
            throw Error("no finished frame came: {}", failure().toStdString());
        return frame;
    }
    std::shared_ptr<const ViewFrame> latest() {
        const std::scoped_lock lock(mutex_);
        return latest_;
    }
    QString failure() {
        const std::scoped_lock lock(mutex_);
        return failure_;
    }

private:
    std::mutex mutex_;
    std::shared_ptr<const ViewFrame> latest_;
    QString failure_;

public:
    ViewSession session{{[this](std::shared_ptr<const ViewFrame> frame) {
                             const std::scoped_lock lock(mutex_);
                             latest_ = std::move(frame);
                         },
                         [this](const std::string& message) {
                             const std::scoped_lock lock(mutex_);
                             failure_ = message.c_str();
                         }}};
};

inline double meanDifference(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b) {
    double sum = 0;
    for (std::size_t at = 0; at < a.size(); ++at)
        sum += std::abs(a[at] - b.at(at));
    return sum / a.size();
}

} // namespace raystage
