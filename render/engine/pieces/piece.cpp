#include "render/engine/pieces/piece.h"

#include "render/engine/convergence.h"
#include "render/engine/pieces/scene_digest.h"
#include "scenegraph/model/edit.h"

namespace raystage {

bool canShareSamples(const Entity& settings) {
    return settings.get(keys::render::mode) == Mode::Path;
}

Portion portionOf(const Entity& settings, Share share, bool sharesSamples) {
    const Region whole = regionOf(settings);
    if ((sharesSamples && canShareSamples(settings)) || timeLimitOf(settings) > 0)
        return {whole, share};
    const int rows = whole.size().y, cell = Convergence::cellSide;
    if (share.count > rows)
        throw Error("a picture of {} rows cannot be cut into {} pieces", rows, share.count);
    // Cuts between the cells of adaptive sampling leave those as they are in a whole render.
    const int step = share.count * cell <= rows ? cell : 1, steps = (rows + step - 1) / step;
    const auto cut = [&](int number) { return whole.start.y + std::min(steps * number / share.count * step, rows); };
    return {{{whole.start.x, cut(share.number - 1)}, {whole.end.x, cut(share.number)}}};
}

std::string textOf(const Region& region) {
    return fmt::format("{},{},{},{}", region.start.x, region.start.y, region.size().x, region.size().y);
}

bool contains(const Region& outer, const Region& inner) {
    return all(lessThanEqual(outer.start, inner.start)) && all(lessThan(inner.start, inner.end)) &&
           all(lessThanEqual(inner.end, outer.end));
}

Scene croppedTo(const Scene& scene, const Region& region) {
    using namespace keys::render;
    const glm::dvec2 size(scene.render().get(width), scene.render().get(height));
    return applyEdits(scene, {setTo(Id::Render, regionStart, glm::dvec2(region.start) / size),
                              setTo(Id::Render, regionEnd, glm::dvec2(region.end) / size)})
        .scene;
}

PieceLabel labelFor(const Scene& scene, const Portion& portion) {
    PieceLabel label{.picture = digestOfScene(scene), .portion = portion};
    for (const auto& [property, value] : scene.render().givenValues())
        if (value != property->defaultValue && property->type != Type::Reference &&
            property->type != Type::References && !changesNoPicture(*property))
            label.settings.assign(*property, value);
    return label;
}

RenderResult renderPiece(const Scene& scene, const Portion& portion, const RenderObserver& observer,
                         const cuda::Driver* driver) {
    // Shares of the samples need different ones, which are not those of a neighbouring seed either.
    constexpr std::int64_t stride = 1'000'003;
    const auto seed = int((scene.render().get(keys::render::seed) + (portion.samples.number - 1) * stride) %
                          std::int64_t(keys::render::seed.maximum + 1));
    // The mean of n shares has 1 / sqrt(n) of the noise of one.
    const double threshold =
        std::min(scene.render().get(keys::render::noiseThreshold) * std::sqrt(portion.samples.count), 1.0);
    const Scene own = applyEdits(scene, {setTo(Id::Render, keys::render::seed, seed),
                                         setTo(Id::Render, keys::render::noiseThreshold, threshold)})
                          .scene;
    return sampleScene(croppedTo(own, portion.region), observer, portion.samples.count, driver);
}

} // namespace raystage
