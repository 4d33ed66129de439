#pragma once

#include "render/engine/pieces/piece.h"
#include "scenegraph/io/relink.h"

// The .piece format, which docs/farms.md describes. Each function throws an Error that names the file and the cause.
namespace raystage {

inline constexpr std::string_view pieceExtension = ".piece";

bool isPieceFile(const std::filesystem::path& file);

struct Piece {
    PieceLabel label;
    RenderResult result;
    FileSet images; ///< of its scene, which the merged picture must not replace
};

/// Afterwards the file holds the whole piece, or else what it held before.
void writePiece(const Piece& piece, const std::filesystem::path& file);

/// Reads only the start of the file, and leaves the result empty.
Piece readPieceStart(const std::filesystem::path& file);
Piece readPiece(const std::filesystem::path& file);

/// None if the file is missing or cannot be merged, or with `isStrict` if it was rendered with a warning. It is read to
/// its end.
std::optional<PieceLabel> labelIfSound(const std::filesystem::path& file, bool isStrict);

} // namespace raystage
