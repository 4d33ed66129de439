#include "render/engine/survey/survey.h"

#include "render/engine/survey/bright_spots.h"
#include "render/engine/survey/glares.h"
#include "render/engine/survey/photon_budget.h"
#include "render/engine/survey/thumbnail.h"
#include "render/engine/survey/zone_lighting.h"

#include <algorithm>
#include <numeric>

namespace raystage {

using namespace kernel;

namespace {

/// How many of the picture's paths pay for one of each step's.
namespace pathsPer {
constexpr double litPoint = 128, rayFromLight = 40, thumbnailPixel = 200, trialPhoton = 128, casterTriangle = 8;
}

double pathsOf(const SceneData& scene, int samples) {
    return double(scene.camera.wholeWidth) * scene.camera.wholeHeight * samples;
}

double sumOf(std::span<const Spark> sparks) {
    return std::transform_reduce(sparks.begin(), sparks.end(), 0.0, std::plus(), std::mem_fn(&Spark::light));
}

} // namespace

bool Survey::pays(const SceneData& scene, int samples) {
    constexpr double fewestPaths = 200'000;
    return scene.tracer == Tracer::Path && !scene.lights.empty() && scene.aimsAtLights &&
           pathsOf(scene, samples) >= fewestPaths;
}

/// Fills in a survey, step by step. Each step's paths have the benefit of those before.
class Survey::Surveyor {
public:
    Surveyor(Survey& survey, const Subject& subject, double paths, const std::stop_token& stop)
        : survey_(survey), subject_(subject), scene_(subject.scene), paths_(paths), stop_(stop) {}

    void run() {
        std::vector<LitPoint<float>> points = findLitPoints();
        if (points.empty())
            return;
        std::vector<Spark> sparks = scene_.depth < 2 ? std::vector<Spark>() : lookFromLights(points);
        constexpr std::size_t pointsPerZone = 32;
        const ZoneTree tree(points, pointsPerZone, stop_);
        learnZones(tree);
        if (scene_.depth < 2)
            return;

        // A photon's target must count up to the last layer of the last pixel.
        if (scene_.bouncesFindLights && pathsOf(scene_, targetsPerPixel) < 0x1p32) {
            const double mostTriangles = std::max(paths_ / pathsPer::casterTriangle, 3e5);
            if (survey_.casters_.emplace(subject_.parts, mostTriangles, stop_).empty())
                survey_.casters_.reset();
        }
        SceneData small = thumbnailOf(scene_, paths_ / pathsPer::thumbnailPixel);
        survey_.applyTo(small);
        small.caustics.photons = survey_.casters_ ? small.camera.width * small.camera.height : 0;
        const Thumbnail picture(subject_.kernels, {&small, subject_.trees}, stop_);
        // The cleaner a picture is otherwise, the more the noise of roulette would show.
        survey_.patience_ = std::clamp(2 / picture.variance(), 1.25, 8.0);
        if (survey_.casters_)
            planPhotons(*survey_.casters_, small, picture);
        if (picture.varianceOfSparks() <= 0.1 * picture.variance())
            return;
        // The two kinds of sparks have different units, and count the same.
        const double scale = sumOf(picture.sparks()) / sumOf(sparks);
        for (Spark& spark : sparks)
            spark.light *= scale;
        sparks.insert(sparks.end(), picture.sparks().begin(), picture.sparks().end());
        chooseAllFoci(tree, brightSpotsOf(sparks, scene_.camera.position));
    }

private:
    std::vector<LitPoint<float>> findLitPoints() const {
        SceneData small = thumbnailOf(scene_, paths_ / pathsPer::litPoint);
        small.aimsAtLights = false;
        small.depth = std::min(small.depth, 8); // later surfaces lie where those do
        const uint32_t width = small.camera.width;
        auto points = inOrder<LitPoint<float>>(small.camera.height, stop_, [&](uint32_t row, auto& found) {
            std::vector<float> sums(std::size_t(4) * targetsPerPixel * width);
            subject_.kernels.sample({&small, subject_.trees, 0, row, width, 1}, 0, 1, sums.data(), {.points = &found});
        });
        std::erase_if(points, [](const auto& point) { return !isSound(Ray<float>{point.position, point.normal}); });
        return points;
    }

    /// Camera paths seldom get to the surfaces right beside lamps, so rays from the lamps find those. Some are added to
    /// the points, so that the lamps are known there.
    std::vector<Spark> lookFromLights(std::vector<LitPoint<float>>& points) const {
        constexpr uint32_t batch = 256;
        const auto batches = uint32_t(paths_ / pathsPer::rayFromLight / batch + 1);
        auto glares = inOrder<Glare>(batches, stop_, [&](uint32_t index, auto& found) {
            found = findGlares(subject_.lights, hash(scene_.seed) + index, batch, [&](auto rays, auto& landings) {
                subject_.kernels.findSurfaces({&scene_, subject_.trees}, rays, landings);
            });
        });
        std::ranges::stable_sort(glares, std::greater(), [](const Glare& glare) { return glare.spark.light; });
        glares.resize(std::min<std::size_t>(glares.size(), batches * batch / 2));
        std::vector<Spark> sparks;
        for (const Glare& glare : glares)
            points.push_back(glare.point), sparks.push_back(glare.spark);
        return sparks;
    }

    void learnZones(const ZoneTree& tree) {
        survey_.zones_.assign(tree.zones.size(), scene_.lights.zones.all[anywhere]);
        survey_.splits_ = tree.splits;
        if (!subject_.lights.offersChoice())
            return;
        const AskProbes ask = std::bind_front(subject_.kernels.probeLights, Tile{&scene_, subject_.trees});
        forEachUnlessStopped(tree.districts.size(), stop_, [&](uint32_t index) {
            learnDistrict(tree, tree.districts[index], subject_.lights, hash(scene_.seed), ask, survey_.zones_);
        });
    }

    void planPhotons(Casters& casters, SceneData small, const Thumbnail& picture) {
        small.caustics.isTrial = true;
        constexpr uint32_t batch = 2048;
        const auto batches = uint32_t(paths_ / pathsPer::trialPhoton / batch + 1);
        const std::vector<Splat> splats = inOrder<Splat>(batches, stop_, [&](uint32_t index, auto& found) {
            subject_.kernels.sendPhotons({&small, subject_.trees}, 0, index * batch, batch, found);
        });
        std::vector<TrialPath> found;
        for (const auto& [target, report] : splats) {
            // A path's light is the same in a picture of any size, with as many photons as pixels.
            const auto [light, ratio, part] = report;
            const double brightness = light / picture.levelAt(target / targetsPerPixel);
            found.push_back({casters.groupOf(part), brightness * brightness / (batches * batch), ratio});
        }

        constexpr double stratified = 0.5; // what many samples leave of the variance of the thumbnail's two
        const std::vector<double> photons = budgetPhotons(found, casters.shares(), stratified * picture.variance());
        survey_.photonsPerPath_ = std::reduce(photons.begin(), photons.end());
        if (survey_.photonsPerPath_ > 0)
            casters.share(photons);
        else
            survey_.casters_.reset();
    }

    void chooseAllFoci(const ZoneTree& tree, std::span<const Focus<float>> spots) {
        SceneData once = scene_;
        survey_.applyTo(once);
        once.depth = 2, once.wantsGuides = false;
        const AskRays ask = std::bind_front(subject_.kernels.followRays, Tile{&once, subject_.trees});
        survey_.foci_.resize(tree.zones.size());
        forEachUnlessStopped(tree.zones.size() - 1, stop_, [&](uint32_t index) {
            survey_.foci_[index + 1] = chooseFoci(tree.zones[index + 1], spots, hash(~scene_.seed) + index, ask);
        });
    }

    Survey& survey_;
    const Subject& subject_;
    const SceneData& scene_;
    double paths_; ///< of the picture, or fewer; each step takes a share of this
    const std::stop_token& stop_;
};

Survey::Survey(const Subject& subject, int samples, const std::stop_token& stop) {
    // The longer a survey, the less more of it finds.
    constexpr double inProportion = 2e6, most = 1e7;
    const double paths = pathsOf(subject.scene, samples);
    Surveyor(*this, subject, std::min({paths, inProportion * std::pow(paths / inProportion, 0.7), most}), stop).run();
}

void Survey::applyTo(SceneData& scene) const {
    if (!zones_.empty())
        scene.lights.zones = {zones_.data(), splits_.data(), foci_.empty() ? nullptr : foci_.data(),
                              uint32_t(zones_.size())};
    scene.lightSamples = mostLightSamples;
    scene.patience = patience_.value_or(scene.patience);
    if (casters_)
        scene.caustics = casters_->view();
}

void Survey::planPass(SceneData& scene, double pixels, int samples) const {
    // Photons land all over the picture, so for a part of it fewer pay, by the root of its share.
    const double share = pixels / pathsOf(scene, 1), mostPerPath = std::max(photonsPerPath_, 2.0);
    const double photons = std::min(photonsPerPath_ / std::sqrt(share), mostPerPath) * pixels;
    scene.caustics.photons = uint32_t(std::ceil(std::min(photons, 0x1p30 / samples)));
    if (photons > 0)
        scene.caustics.limit = float(scene.clamp * photonsPerPath_ * pathsOf(scene, 1) / photons);
}

} // namespace raystage
