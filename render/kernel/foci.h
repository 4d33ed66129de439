#pragma once

#include "render/kernel/cone.h"

// A lampshade or a patch of sun lights a room as a lamp does, but bounced rays seldom find it. So each zone aims some
// of them at a few such places, as in Rath et al., "Focal Path Guiding for Light Transport Simulation".
namespace raystage::kernel {

/// A ball around something bright.
template <class F>
struct Focus {
    Vec3<F> centre;
    F radius2, chance;

    KERNEL Cone<F> seenFrom(Vec3<F> point) const {
        const Vec3<F> apart = centre - point;
        const F overDistance2 = 1.0f / max(dot(apart, apart), tiny);
        return Cone<F>::withSquaredSine(apart * sqrt(overDistance2), clamp(radius2 * overDistance2, 1e-5f, 1));
    }
};

inline constexpr int fociPerZone = 6;

template <class F>
struct ZoneFoci {
    Focus<F> each[fociPerZone];
};

/// A mixture of a zone's foci with the BSDF, as seen from one surface.
template <class F>
class Focusing {
public:
    /// Comes first. `share` scales the chances, and is 0 for a surface that would pass on little of what it finds.
    KERNEL void aim(const ZoneFoci<F>& foci, Vec3<F> point, Vec3<F> normal, F share) {
        for (int index = 0; index < fociPerZone; ++index) {
            const Cone<F>& cone = cones_[index] = foci.each[index].seenFrom(point);
            const Mask<F> isUseful = cone.oneMinusCos < 0.3f && dot(cone.axis, normal) > 0.0f;
            chances_[index] = select(isUseful, foci.each[index].chance * share, F(0.0f));
            ofBsdf_ = ofBsdf_ - chances_[index];
        }
    }

    /// Returns which lanes took a focus, and stretches `u` for the others, which are left to the BSDF.
    KERNEL Mask<F> sample(Vec2<F>& u, Vec3<F>& direction) const {
        Cone<F> taken = cones_[0];
        F within = u.x / ofBsdf_, left = u.x - ofBsdf_;
        const Mask<F> isFocused = left >= 0.0f;
        for (int index = 0; index < fociPerZone; ++index) {
            const Mask<F> takes = left >= 0.0f && chances_[index] > 0.0f;
            taken = {select(takes, cones_[index].axis, taken.axis),
                     select(takes, cones_[index].oneMinusCos, taken.oneMinusCos)};
            within = select(takes, left / chances_[index], within);
            left = left - chances_[index];
        }
        // A direction on the very rim might be rounded out of its cone, and so out of its own density.
        u.x = min(within, select(isFocused, F(0.999f), F(almostOne)));
        direction = taken.sample(u);
        return isFocused;
    }

    KERNEL F pdf(Vec3<F> direction, F bsdfPdf) const {
        F sum = ofBsdf_ * bsdfPdf;
        for (int index = 0; index < fociPerZone; ++index)
            sum = sum + select(cones_[index].holds(direction), chances_[index] / cones_[index].solidAngle(), F(0.0f));
        return sum;
    }

private:
    Cone<F> cones_[fociPerZone];
    F chances_[fociPerZone];
    F ofBsdf_ = 1.0f;
};

} // namespace raystage::kernel
