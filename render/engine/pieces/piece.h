#pragma once

#include "render/engine/final_render.h"

// A picture in pieces, which can be rendered on different machines and then merged.
namespace raystage {

/// One of several equal parts, from 1.
struct Share {
    int number = 1, count = 1;

    bool operator==(const Share&) const = default;
};

/// What a piece holds of its picture.
struct Portion {
    Region region; ///< in the pixels of the whole frame
    Share samples;

    bool operator==(const Portion&) const = default;
};

/// The other modes take the same samples with any seed.
bool canShareSamples(const Entity& settings);

/// A strip of the picture, or a share of every pixel's samples. Under a time limit it is always the second, since
/// strips would end with different noise. Throws if the picture cannot be cut so often.
Portion portionOf(const Entity& settings, Share share, bool sharesSamples);

/// "X,Y,WIDTH,HEIGHT".
std::string textOf(const Region& region);
bool contains(const Region& outer, const Region& inner);
/// The region must lie inside the frame.
Scene croppedTo(const Scene& scene, const Region& region);

struct PieceLabel {
    std::string picture;           ///< a digest, which is the same for all the pieces of one
    Entity settings{Kind::Render}; ///< of that picture, without references
    Portion portion;

    bool operator==(const PieceLabel&) const = default;
};

/// The portion must lie inside the scene's picture.
PieceLabel labelFor(const Scene& scene, const Portion& portion);

/// Undeveloped; see `sampleScene`.
RenderResult renderPiece(const Scene& scene, const Portion& portion, const RenderObserver& observer,
                         const cuda::Driver* driver);

} // namespace raystage
