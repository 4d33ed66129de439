#pragma once

#include "plugins/bridge/frame.h"

namespace raystage::bridge {

/// Rows of floats in the protocol's order, which is the reverse of the renderer's.
Buffer bottomRowFirst(std::span<const std::byte> topRowFirst, int height);

} // namespace raystage::bridge
