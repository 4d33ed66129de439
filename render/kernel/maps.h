#pragma once

#include "render/kernel/part.h"
#include "render/kernel/patterns.h"

namespace raystage::kernel {

/// Reads one material's maps, for the lanes whose parts have that material.
template <class F>
class MapReader {
public:
    /// `patch` is in barycentric coordinates.
    KERNEL MapReader(const Material& material, const Part* parts, const Hit<F>& hit, const Footprint<F>& patch,
                     int mostProbes, Mask<F> active)
        : material_(material), parts_(parts), hit_(hit), patch_(patch), mostProbes_(mostProbes), active_(active) {}

    KERNEL Vec3<F> emission() {
        const Vec3<F> constant = spread<F>(material_.constant.emission);
        return material_.emissionMap ? constant * read<true>(*material_.emissionMap, patch_) : constant;
    }

    KERNEL F coverage() {
        if (!material_.alphaMap)
            return material_.constant.coverage;
        const F value = min(material_.constant.coverage * read<false>(*material_.alphaMap, patch_), 1.0f);
        return material_.alphaCutoff > 0 ? select(value >= material_.alphaCutoff, F(1.0f), F(0.0f)) : value;
    }

    /// `Inputs` is BaseInputs or FullInputs, and holds the material's constants.
    template <class Inputs>
    KERNEL void applyTo(Inputs& inputs) {
        for (uint32_t index = 0; index < material_.mapCount; ++index)
            if (const Map& map = material_.maps[index]; map.input < sizeof(Inputs) / sizeof(F))
                apply(map, reinterpret_cast<F*>(&inputs) + map.input);
    }

private:
    KERNEL void apply(const Map& map, F* input) {
        const auto set = [&](int index, F value) { input[index] = select(active_, value, input[index]); };
        if (map.use == Map::Use::Number) {
            set(0, input[0] * read<false>(map.texture, patch_));
        } else if (map.use == Map::Use::Bump) {
            for (int axis = 0; axis < 2; ++axis)
                set(axis, slopeAlong(map.texture, {float(1 - axis), float(axis)}) * material_.bumpHeight);
        } else {
            Vec3<F> value = read<true>(map.texture, patch_);
            if (map.use == Map::Use::Normal)
                value = {2.0f * value.x - 1.0f, 2.0f * value.y - 1.0f, max(2.0f * value.z - 1.0f, 1e-3f)};
            set(0, input[0] * value.x), set(1, input[1] * value.y), set(2, input[2] * value.z);
        }
    }

    /// From barycentric coordinates to the texture's own.
    KERNEL UvMapping<F> mappingTo(const Texture& texture) {
        if (!hasMapping_ || set_ != texture.coordinates)
            mapping_ = fetchLanes<UvMapping, F>(active_, [&](int lane) {
                return mappingOf(parts_[laneOf(hit_.part, lane)], laneOf(hit_.triangle, lane), texture.coordinates);
            });
        set_ = texture.coordinates;
        hasMapping_ = true;
        const UvMapping<F> layout{
            {texture.zero.x, texture.zero.y}, {texture.perU.x, texture.perU.y}, {texture.perV.x, texture.perV.y}};
        return {layout.origin + layout.along(mapping_.origin), layout.along(mapping_.edge1),
                layout.along(mapping_.edge2)};
    }

    template <bool IsColor>
    KERNEL Texel<IsColor, F> read(const Texture& texture, const Footprint<F>& patch) {
        if (texture.source == Source::VertexColor)
            return pick<IsColor>(texture, vertexColor(patch.centre));
        const UvMapping<F> to = mappingTo(texture);
        const Footprint<F> laid{to.origin + to.along(patch.centre), to.along(patch.major), to.along(patch.minor)};
        if (texture.source == Source::Image)
            return toned(texture, mostProbes_ == 0 ? bilinear<IsColor>(texture.image, laid.centre, active_)
                                                   : filtered<IsColor>(texture.image, laid, mostProbes_, active_));
        const F white = 1.0f - (texture.source == Source::Checker ? checker(laid) : fractalNoise(laid));
        return toned(texture, pick<IsColor>(texture, {Vec3<F>::all(white), white}));
    }

    static KERNEL F toned(const Texture& texture, F value) {
        return texture.colorB.x + (texture.colorA.x - texture.colorB.x) * value;
    }
    static KERNEL Vec3<F> toned(const Texture& texture, Vec3<F> value) {
        return spread<F>(texture.colorB) + spread<F>(texture.colorA - texture.colorB) * value;
    }

    template <bool IsColor>
    static KERNEL Texel<IsColor, F> pick(const Texture& texture, const Rgba<F>& value) {
        if constexpr (IsColor)
            return value.color;
        else
            return itemOf<F>(value, texture.image.channel);
    }

    KERNEL Rgba<F> vertexColor(Vec2<F> at) const {
        const Rgba<F> value = fetchLanes<Rgba, F>(active_, [&](int lane) -> Rgba<float> {
            const Part& part = parts_[laneOf(hit_.part, lane)];
            if (!part.colors)
                return {Float3::all(1), 1};
            const Triangle corners = part.triangles[laneOf(hit_.triangle, lane)];
            const Rgba<float> a = part.colors[corners.a], b = part.colors[corners.b], c = part.colors[corners.c];
            return {interpolate(a.color, b.color, c.color, laneOf(at, lane)),
                    interpolate(a.alpha, b.alpha, c.alpha, laneOf(at, lane))};
        });
        return {each(value.color, [](F x) { return max(x, 0.0f); }), value.alpha};
    }

    /// A central difference along one barycentric coordinate, a texel or a footprint wide.
    KERNEL F slopeAlong(const Texture& texture, Vec2<F> axis) {
        const UvMapping<F> to = mappingTo(texture);
        const MipLevel size = texture.source == Source::Image ? texture.image.levels[0] : MipLevel{nullptr, 1024, 1024};
        const auto texels = [&](Vec2<F> step) {
            const Vec2<F> laid = to.along(step);
            return sqrt(square(laid.x * float(size.width)) + square(laid.y * float(size.height)));
        };
        const F step = 0.5f * max(texels(patch_.minor), 1.0f) / max(texels(axis), 1e-3f);
        F rise = 0.0f;
        for (int side = -1; side <= 1; side += 2)
            rise = rise + float(side) * read<false>(texture, {patch_.centre + axis * (float(side) * step), patch_.major,
                                                              patch_.minor});
        return rise / (2.0f * step);
    }

    const Material& material_;
    const Part* parts_;
    Hit<F> hit_;
    Footprint<F> patch_;
    int mostProbes_; ///< with none, images are not filtered
    Mask<F> active_;
    bool hasMapping_ = false;
    CoordinateSet set_{};
    UvMapping<F> mapping_{};
};

/// Reads at one point with no filter, so that a hole or a light is the same for every ray.
KERNEL MapReader<float> mapsAt(const Part& part, uint32_t triangle, Float2 barycentric) {
    return {*part.material, &part, {.triangle = triangle}, {barycentric}, 0, true};
}

// A ray's `noise` is odd and random in path mode, where partial coverage stops that share of the rays.
inline constexpr uint32_t stopsAtAllButNearlyClear = 0, stopsAtAllButClear = 2;

/// Whether a ray stops at a surface that has holes.
KERNEL bool stopsRay(const Part* parts, const Hit<float>& hit, uint32_t noise) {
    const float coverage = mapsAt(parts[hit.part], hit.triangle, hit.barycentric).coverage();
    if ((noise & 1) != 0 && coverage > 0 && coverage < 1)
        return fallsWithin(coverage, noise, hash(hit.part) ^ hit.triangle);
    return coverage > (noise == stopsAtAllButNearlyClear ? 0.05f : 0);
}

} // namespace raystage::kernel
