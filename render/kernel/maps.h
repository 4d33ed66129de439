#pragma once

#include "render/kernel/part.h"
#include "render/kernel/patterns.h"

namespace raystage::kernel {

/// Reads a material's maps at one point of a part. Each lane's texels lie somewhere else, so this is part of a fetch.
class MapReader {
public:
    /// `patch` is in barycentric coordinates.
    KERNEL MapReader(const Part& part, uint32_t triangle, const Footprint<float>& patch, int mostProbes = 1)
        : part_(part), material_(*part.material), triangle_(triangle), patch_(patch), mostProbes_(mostProbes) {}

    KERNEL Float3 emission() {
        const Float3 constant = material_.constant.emission;
        return material_.emissionMap ? constant * read<Float3>(*material_.emissionMap, patch_) : constant;
    }

    KERNEL float coverage() {
        if (!material_.alphaMap)
            return material_.constant.coverage;
        // Unfiltered, so that a hole is the same for every ray.
        const float value = min(material_.constant.coverage * read<float>(*material_.alphaMap, {patch_.centre}), 1.0f);
        return material_.alphaCutoff > 0 ? float(value >= material_.alphaCutoff) : value;
    }

    /// `Inputs` is BaseInputs or FullInputs.
    template <class Inputs>
    KERNEL Inputs inputs() {
        Inputs all = material_.constant;
        for (uint32_t index = 0; index < material_.mapCount; ++index)
            if (const Map& map = material_.maps[index]; map.input < sizeof(Inputs) / sizeof(float))
                apply(map, reinterpret_cast<float*>(&all) + map.input);
        if constexpr (std::is_same_v<Inputs, FullInputs<float>>)
            all.coverage = coverage();
        return all;
    }

private:
    KERNEL void apply(const Map& map, float* input) {
        if (map.use == Map::Use::Number) {
            input[0] *= read<float>(map.texture, patch_);
        } else if (map.use == Map::Use::Bump) {
            const Float2 slope = slopeOf(map.texture) * material_.bumpHeight;
            input[0] = slope.x, input[1] = slope.y;
        } else {
            Float3 value = read<Float3>(map.texture, patch_);
            if (map.use == Map::Use::Normal)
                value = {2 * value.x - 1, 2 * value.y - 1, max(2 * value.z - 1, 1e-3f)};
            input[0] *= value.x, input[1] *= value.y, input[2] *= value.z;
        }
    }

    /// From barycentric coordinates to the texture's own.
    KERNEL UvMapping mappingTo(const Texture& texture) {
        if (!hasMapping_ || set_ != texture.coordinates)
            mapping_ = mappingOf(part_, triangle_, set_ = texture.coordinates);
        hasMapping_ = true;
        const UvMapping layout{texture.zero, texture.perU, texture.perV};
        return {layout.origin + layout.along(mapping_.origin), layout.along(mapping_.edge1),
                layout.along(mapping_.edge2)};
    }

    template <class T>
    KERNEL T read(const Texture& texture, const Footprint<float>& patch) {
        if (texture.source == Source::VertexColor)
            return pick<T>(texture, vertexColor(patch.centre));
        const UvMapping to = mappingTo(texture);
        const Footprint<float> laid{to.origin + to.along(patch.centre), to.along(patch.major), to.along(patch.minor)};
        if (texture.source == Source::Image)
            return filtered<T>(texture.image, laid, mostProbes_);
        const float share = texture.source == Source::Checker ? checker(laid) : fractalNoise(laid);
        return pick<T>(texture, {mix(texture.colorA, texture.colorB, share), 1 - share});
    }

    template <class T>
    static KERNEL T pick(const Texture& texture, Rgba value) {
        const float channels[] = {value.color.x, value.color.y, value.color.z, value.alpha};
        if constexpr (std::is_same_v<T, float>)
            return channels[texture.image.channel];
        else
            return value.color;
    }

    KERNEL Rgba vertexColor(Float2 at) const {
        if (!part_.colors)
            return {Float3::all(1), 1};
        const auto [a, b, c] = part_.triangles[triangle_];
        const Rgba* colors = part_.colors;
        return {each(interpolate(colors[a].color, colors[b].color, colors[c].color, at),
                     [](float x) { return max(x, 0.0f); }),
                interpolate(colors[a].alpha, colors[b].alpha, colors[c].alpha, at)};
    }

    /// Central differences along each barycentric coordinate, a texel or a footprint apart.
    KERNEL Float2 slopeOf(const Texture& texture) {
        const UvMapping to = mappingTo(texture);
        const bool isImage = texture.source == Source::Image;
        const Float2 size = isImage
                                ? Float2{float(texture.image.levels[0].width), float(texture.image.levels[0].height)}
                                : Float2{1024, 1024};
        const auto texels = [&](Float2 step) {
            const Float2 laid = to.along(step);
            return sqrt(square(laid.x * size.x) + square(laid.y * size.y));
        };
        const auto along = [&](Float2 axis) {
            const float step = 0.5f * max(texels(patch_.minor), 1.0f) / max(texels(axis), 1e-3f);
            const auto height = [&](float by) {
                return read<float>(texture, {patch_.centre + axis * by, patch_.major, patch_.minor});
            };
            return (height(step) - height(-step)) / (2 * step);
        };
        return {along({1, 0}), along({0, 1})};
    }

    const Part& part_;
    const Material& material_;
    uint32_t triangle_;
    Footprint<float> patch_;
    int mostProbes_;
    bool hasMapping_ = false;
    CoordinateSet set_{};
    UvMapping mapping_{};
};

// A ray's `noise` is odd and random in path mode, where partial coverage stops that share of the rays.
inline constexpr uint32_t stopsAtAllButNearlyClear = 0, stopsAtAllButClear = 2;

/// Whether a ray stops at a surface that has holes.
KERNEL bool stopsRay(const Part* parts, const Hit<float>& hit, uint32_t noise) {
    const float coverage = MapReader(parts[hit.part], hit.triangle, {hit.barycentric}).coverage();
    if ((noise & 1) != 0 && coverage > 0 && coverage < 1)
        return coverage > unitFromNoise(noise, hash(hit.part) ^ hit.triangle);
    return coverage > (noise == stopsAtAllButNearlyClear ? 0.05f : 0);
}

} // namespace raystage::kernel
