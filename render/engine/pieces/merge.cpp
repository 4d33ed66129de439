#include "render/engine/pieces/merge.h"

#include "render/engine/film.h"
#include "render/engine/pieces/piece_file.h"
#include "scenegraph/model/edit.h"

#include <algorithm>

namespace raystage {
namespace {

/// A film, and what lies beside it in a picture, as pieces are added.
class Assembly {
public:
    Assembly(const Region& whole, const RenderResult& first)
        : whole_(whole), kind_(first.negative.kind),
          picture_{.width = whole.size().x, .height = whole.size().y, .passNotes = first.picture.passNotes} {
        const std::size_t pixels = std::size_t(picture_.width) * picture_.height;
        film_.restart(whole.size(), kind_);
        picture_.backdrop.resize(first.picture.backdrop.empty() ? 0 : pixels);
        for (const Pass& pass : first.picture.passes)
            picture_.passes.push_back({pass.name, pass.channels, std::vector<float>(pixels * pass.channels.size())});
    }

    void add(const Piece& piece) {
        const Picture& part = piece.result.picture;
        if (part.backdrop.empty() != picture_.backdrop.empty() ||
            !std::ranges::equal(part.passes, picture_.passes, {}, &Pass::channels, &Pass::channels))
            throw Error("its layers are not those of the other pieces");
        const Region& region = piece.label.portion.region;
        film_.add(piece.result.negative, region.start - whole_.start);
        if (piece.label.portion.samples.number > 1)
            return;
        paste(part.backdrop, region, picture_.backdrop);
        for (std::size_t pass = 0; pass < part.passes.size(); ++pass)
            paste(part.passes[pass].values, region, picture_.passes[pass].values);
    }

    Picture develop(bool denoises) && {
        picture_.pixels = (denoises ? film_.developDenoised({}) : film_.develop({})).pixels;
        if (kind_.keepsPasses)
            std::ranges::move(film_.passes(), std::inserter(picture_.passes, picture_.passes.begin()));
        return std::move(picture_);
    }

private:
    template <class T>
    void paste(const std::vector<T>& values, const Region& region, std::vector<T>& all) const {
        const std::size_t rows = region.size().y, perRow = values.size() / rows, perPixel = perRow / region.size().x;
        const glm::ivec2 corner = region.start - whole_.start;
        for (std::size_t row = 0; row < rows; ++row)
            std::copy_n(values.begin() + row * perRow, perRow,
                        all.begin() + ((corner.y + row) * picture_.width + corner.x) * perPixel);
    }

    Region whole_;
    FilmKind kind_;
    Film film_;
    Picture picture_;
};

} // namespace

Merge::Merge(std::span<const std::filesystem::path> files) {
    FileSet images;
    for (const std::filesystem::path& file : files) {
        Piece piece = readPieceStart(file);
        pieces_.push_back({file, piece.label});
        images.merge(piece.images);
    }
    for (const std::filesystem::path& image : images)
        images_.add(image);
    checkCoverage(pieces_);
    // Shares of the samples are summed in one order, however they were listed.
    std::ranges::stable_sort(pieces_, {}, [](const LabelledFile& piece) { return piece.label.portion.samples.number; });
}

Scene Merge::scene() const {
    Edits edits;
    for (const auto& [property, value] : settings().givenValues())
        edits.emplace_back(Set{Id::Render, property, value});
    return applyEdits(Scene(), edits).scene;
}

RenderResult Merge::run(const Entity& finishing, const std::function<void(const Progress&)>& progress) const {
    const bool sharesSamples = pieces_.front().label.portion.samples.count > 1, denoises = isDenoised(finishing);
    std::unique_ptr<Assembly> assembly;
    RenderResult merged;
    int fewestSamples = std::numeric_limits<int>::max();
    for (std::size_t done = 0; const auto& [file, label] : pieces_) {
        progress({.fraction = double(done++) / pieces_.size(), .samples = merged.samples});
        const Piece piece = readPiece(file);
        concerning(file, [&] {
            if (piece.label != label)
                throw Error("it changed while it was being merged");
            if (!assembly)
                assembly = std::make_unique<Assembly>(regionOf(settings()), piece.result);
            assembly->add(piece);
        });
        const int samples = piece.result.samples;
        merged.samples = sharesSamples ? merged.samples + samples : std::max(merged.samples, samples);
        merged.seconds += piece.result.seconds;
        std::ranges::copy(piece.result.warnings, std::back_inserter(merged.warnings));
        if (timeLimitOf(settings()) > 0 && piece.result.seconds > timeLimitOf(settings()) / 2) // it did not converge
            fewestSamples = std::min(fewestSamples, samples);
    }
    if (!sharesSamples && merged.samples / 2 > fewestSamples)
        merged.warnings.push_back(fmt::format(
            "the time limit left the regions with {} to {} samples, so their noise differs; --piece keeps it even",
            fewestSamples, merged.samples));
    progress({.fraction = 1, .samples = merged.samples, .isDenoising = denoises});
    merged.picture = std::move(*assembly).develop(denoises);
    return merged;
}

} // namespace raystage
