#pragma once

#include "render/image/picture.h"
#include "render/image/view_transform.h"

#include <cstdint>

namespace raystage {

// Pictures as screens and 8- and 16-bit files want them: sRGB with straight alpha, over their backdrop.

/// For work that should not hold a second copy of a large picture. The picture must outlast it.
class DisplayRows {
public:
    /// With `isOverWhite`, white stands in where the picture has no backdrop.
    DisplayRows(const Picture& picture, const Look& look, bool isOverWhite = false)
        : picture_(picture), mapper_(look), isOverWhite_(isOverWhite) {}

    /// Gives four values for each pixel of a row: std::uint8_t or std::uint16_t.
    template <class Value>
    void fill(std::size_t row, Value* values) const;

private:
    const Picture& picture_;
    ViewMapper mapper_;
    bool isOverWhite_;
};

/// Four bytes a pixel, in the order red, green, blue, alpha.
std::vector<std::uint8_t> toDisplayBytes(const Picture& picture, const Look& look);

/// For a linear value from 0 to 1.
std::uint8_t srgbByteOf(float linear);

} // namespace raystage
