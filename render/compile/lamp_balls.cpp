#include "render/compile/lamp_balls.h"

namespace raystage {
namespace {

using kernel::LampBall;

void append(std::span<const LampBall> balls, std::vector<LampBall>& tree) {
    const std::size_t index = tree.size();
    tree.push_back(balls.front());
    if (balls.size() > 1) {
        LampBall& whole = tree.back() = {.lamp = LampBall::noLamp};
        for (const LampBall& ball : balls)
            whole.centre = whole.centre + ball.centre / float(balls.size());
        for (const LampBall& ball : balls)
            whole.radius = std::max(whole.radius, 1.001f * (length(ball.centre - whole.centre) + ball.radius));
        append(balls.first(balls.size() / 2), tree);
        append(balls.subspan(balls.size() / 2), tree);
    }
    tree[index].end = tree.size();
}

} // namespace

LampBall ballAround(const kernel::Lamp<float>& lamp, std::uint32_t index, std::uint32_t place) {
    float radius = length(lamp.axes.x + lamp.axes.y);
    if (lamp.shape == kernel::sphereLamp)
        radius = lamp.radius;
    else if (lamp.shape == kernel::sunLamp)
        radius = lamp.radius > 0 ? kernel::infinity : 0;
    // The margin is for a lamp that lies in a wall.
    return {.centre = lamp.position, .radius = 1.01f * radius, .lamp = index, .place = place};
}

std::vector<LampBall> lampTreeOf(std::span<const LampBall> balls) {
    std::vector<LampBall> tree;
    if (!balls.empty())
        append(balls, tree);
    return tree;
}

} // namespace raystage
