#include "render/engine/pieces/coverage.h"

#include "scenegraph/io/entity_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace raystage {
namespace {

using Pieces = std::vector<const LabelledFile*>;

/// Empty if they are of one picture.
std::string differenceBetween(const PieceLabel& one, const PieceLabel& other) {
    for (const Property* property : one.settings.info().properties) {
        const auto textIn = [&](const PieceLabel& label) {
            return valueToJson(*property, label.settings.value(*property), {}).dump();
        };
        if (one.settings.value(*property) != other.settings.value(*property))
            return fmt::format("{} is {} in one and {} in the other", property->key, textIn(one), textIn(other));
    }
    if (one.picture != other.picture)
        return "the scene, one of its images, the camera, the variant or the frame differs";
    if (one.portion.samples.count != other.portion.samples.count)
        return fmt::format("the samples are shared among {} pieces in one and {} in the other",
                           one.portion.samples.count, other.portion.samples.count);
    return {};
}

Region overlapOf(const Region& one, const Region& other) {
    return {max(one.start, other.start), min(one.end, other.end)};
}

const LabelledFile* anyIn(const Region& region, std::span<const LabelledFile* const> pieces) {
    const auto found = std::ranges::find_if(pieces, [&](const LabelledFile* piece) {
        return contains(region, overlapOf(region, piece->label.portion.region));
    });
    return found == pieces.end() ? nullptr : *found;
}

void checkOverlaps(const Pieces& pieces) {
    for (std::size_t place = 0; place < pieces.size(); ++place) {
        const Region& region = pieces[place]->label.portion.region;
        if (const LabelledFile* other = anyIn(region, std::span(pieces).first(place)))
            throw Error("{} and {} overlap: both hold the region {}", other->file.string(),
                        pieces[place]->file.string(), textOf(overlapOf(region, other->label.portion.region)));
    }
}

/// The first bare pixel, grown to the right and then downwards.
std::optional<Region> firstGap(const Region& whole, const Pieces& pieces) {
    std::set<int> tops{whole.start.y};
    for (const LabelledFile* piece : pieces)
        tops.insert(piece->label.portion.region.end.y);
    tops.erase(whole.end.y);
    for (const int y : tops) {
        Region gap{{whole.start.x, y}, {whole.end.x, y + 1}};
        while (const LabelledFile* piece = anyIn({gap.start, gap.start + 1}, pieces))
            gap.start.x = piece->label.portion.region.end.x;
        if (gap.start.x == whole.end.x)
            continue;
        while (const LabelledFile* piece = anyIn(gap, pieces))
            gap.end.x = piece->label.portion.region.start.x;
        gap.end.y = whole.end.y;
        while (const LabelledFile* piece = anyIn(gap, pieces))
            gap.end.y = piece->label.portion.region.start.y;
        return gap;
    }
    return std::nullopt;
}

} // namespace

void checkCoverage(std::span<const LabelledFile> pieces) {
    const auto& [firstFile, first] = pieces.front();
    std::map<int, Pieces> byShare;
    for (const LabelledFile& piece : pieces) {
        if (const std::string difference = differenceBetween(first, piece.label); !difference.empty())
            throw Error("{} and {} are not pieces of one picture: {}", firstFile.string(), piece.file.string(),
                        difference);
        byShare[piece.label.portion.samples.number].push_back(&piece);
    }
    const int shares = first.portion.samples.count;
    for (int number = 1; number <= shares; ++number) {
        checkOverlaps(byShare[number]);
        const std::optional<Region> gap = firstGap(regionOf(first.settings), byShare[number]);
        if (gap && shares > 1)
            throw Error("piece {}/{} is missing", number, shares);
        if (gap)
            throw Error("a piece is missing: none holds the region {}", textOf(*gap));
    }
}

} // namespace raystage
