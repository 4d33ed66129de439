#pragma once

#include "render/cpu/batch.h"
#include "render/cpu/kernel_module.h"

namespace raystage::kernel {

template <class F>
struct SampleAddress {
    Vec2<UInt<F>> pixel;
    UInt<F> sample, slot;
};

/// Goes through a tile's samples. Those of one pixel come together, so that a packet's rays do too.
class TileCursor {
public:
    TileCursor(const Tile& tile, uint32_t firstSample, uint32_t sampleCount)
        : tile_(tile), firstSample_(firstSample), endSample_(firstSample + sampleCount),
          remaining_(tile.width * tile.height * sampleCount), next_{{tile.x, tile.y}, firstSample, 0} {}

    bool atEnd() const { return remaining_ == 0; }

    SampleAddress<Floats> take(Flags& active) {
        active = firstLanes(remaining_);
        remaining_ -= countOf(active);
        return fetchLanes<SampleAddress, Floats>(active, [&](int) {
            const SampleAddress<float> address = next_;
            if (++next_.sample == endSample_)
                startNextPixel();
            return address;
        });
    }

private:
    void startNextPixel() {
        next_.sample = firstSample_;
        ++next_.slot;
        if (++next_.pixel.x == tile_.x + tile_.width)
            next_.pixel = {tile_.x, next_.pixel.y + 1};
    }

    const Tile& tile_;
    uint32_t firstSample_, endSample_, remaining_;
    SampleAddress<float> next_;
};

} // namespace raystage::kernel
