#include "render/engine/photon_pass.h"

#include <array>

namespace raystage {

using namespace kernel;

PhotonPass::PhotonPass(const SceneData& scene)
    : width_(scene.camera.width), layers_(scene.ground.exists ? 2 : 1), light_(width_ * scene.camera.height * layers_) {
}

void PhotonPass::add(std::span<const Splat> splats) {
    for (const auto& [target, light] : splats) {
        Float3& sum = light_[target / targetsPerPixel * layers_ + std::size_t(target % targetsPerPixel == OnGround)];
        sum = sum + light;
    }
}

void PhotonPass::addTo(std::span<glm::vec4> sums, const Region& tile) const {
    constexpr std::array layers{Indirect, OnGround};
    std::size_t slot = 0;
    for (int y = tile.start.y; y < tile.end.y; ++y) {
        for (int x = tile.start.x; x < tile.end.x; ++x, ++slot) {
            for (std::size_t layer = 0; layer < layers_; ++layer) {
                const Float3 light = light_[(y * width_ + x) * layers_ + layer];
                sums[slot * targetsPerPixel + layers[layer]] += glm::vec4(light.x, light.y, light.z, 0);
            }
        }
    }
}

} // namespace raystage
