#pragma once

#include "render/engine/pieces/piece.h"

#include <span>

namespace raystage {

struct LabelledFile {
    std::filesystem::path file;
    PieceLabel label;
};

/// Throws, naming the files or the pixels, unless the pieces are of one picture and hold each part of it once.
/// There must be at least one.
void checkCoverage(std::span<const LabelledFile> pieces);

} // namespace raystage
