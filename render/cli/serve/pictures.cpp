#include "render/cli/serve/pictures.h"

#include <algorithm>

namespace raystage::bridge {

Buffer bottomRowFirst(std::span<const std::byte> topRowFirst, int height) {
    Buffer turned(topRowFirst.size());
    for (int row = 0; row < height; ++row) {
        const std::size_t rowBytes = topRowFirst.size() / height;
        std::ranges::copy(topRowFirst.subspan(row * rowBytes, rowBytes),
                          turned.as<std::byte>().end() - (row + 1) * rowBytes);
    }
    return turned;
}

} // namespace raystage::bridge
