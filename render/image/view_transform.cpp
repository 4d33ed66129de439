#include "render/image/view_transform.h"

#include "render/image/unit_curve.h"
#include "scenegraph/schema/color_temperature.h"
#include "scenegraph/schema/error.h"
#include "scenegraph/schema/srgb.h"

#include <OpenColorIO/OpenColorIO.h>
#include <fmt/ranges.h>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace raystage {
namespace ocio = OCIO_NAMESPACE;
namespace {

/// Von Kries's scaling in the Bradford cone space, from the chosen white to the neutral one.
glm::dmat3 whiteBalanceOf(const Look& look) {
    const glm::dmat3 toCones =
        transpose(glm::dmat3(0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296));
    const glm::dmat3 toRgb(rgbOfXyz({1, 0, 0}), rgbOfXyz({0, 1, 0}), rgbOfXyz({0, 0, 1}));
    const glm::dmat3 rgbToCones = toCones * inverse(toRgb);
    const auto diagonal = [](glm::dvec3 d) { return glm::dmat3(d.x, 0, 0, 0, d.y, 0, 0, 0, d.z); };
    const glm::dvec3 gains =
        (toCones * blackBodyXyz(Look().whiteBalance)) / (toCones * blackBodyXyz(look.whiteBalance));
    // The tint trades green against red and blue at about equal luminance.
    return diagonal(exp2(glm::dvec3(0.5, -0.2, 0.5) * look.tint)) * inverse(rgbToCones) * diagonal(gains) * rgbToCones;
}

/// In the notation of the Khronos PBR Neutral specification.
glm::vec3 pbrNeutral(glm::vec3 c) {
    constexpr float f90 = 0.04f, ks = 0.8f - f90, kd = 0.15f;
    const float x = std::min({c.r, c.g, c.b});
    const float f = x <= 2 * f90 ? x - x * x / (4 * f90) : f90;
    const float p = std::max({c.r, c.g, c.b}) - f;
    if (p <= ks)
        return c - f;
    const float pn = 1 - (1 - ks) * (1 - ks) / (p + 1 - 2 * ks);
    const float g = 1 / (kd * (p - pn) + 1);
    return (c - f) * (pn / p * g) + pn * (1 - g);
}

float inUnitRange(float value) {
    return std::min(std::max(0.0f, value), 1.0f); // in this order, NaN becomes 0
}

/// One flat run, which the compiler vectorises.
std::span<float> channelsOf(std::span<glm::vec3> colors) {
    return {reinterpret_cast<float*>(colors.data()), 3 * colors.size()};
}

/// Takes values that are ready for the screen back to its linear light.
void decodeAll(std::span<glm::vec3> colors) {
    static const UnitCurve decoded(decodeSrgb);
    for (float& value : channelsOf(colors))
        value = decoded(inUnitRange(value));
}

std::string configName() {
    const char* chosen = std::getenv("OCIO");
    return chosen && *chosen ? chosen : "ocio://default";
}

ocio::ConstConfigRcPtr loadConfig() {
    return concerning(configName(), [] { return ocio::Config::CreateFromFile(configName().c_str()); });
}

std::vector<std::string> viewsOf(const ocio::Config& config) {
    const char* display = config.getDefaultDisplay();
    std::vector<std::string> views(config.getNumViews(display));
    for (int index = 0; index < std::ssize(views); ++index)
        views[index] = config.getView(display, index);
    return views;
}

/// A config that does not say how its spaces relate to others is taken to work in Rec.709, as most such do.
ocio::TransformRcPtr rec709ToWorkingSpace(const ocio::ConstConfigRcPtr& config) {
    try {
        return ocio::Config::GetProcessorFromBuiltinColorSpace("Linear Rec.709 (sRGB)", config, ocio::ROLE_SCENE_LINEAR)
            ->createGroupTransform();
    } catch (const ocio::Exception&) {
        return ocio::GroupTransform::Create();
    }
}

ocio::ConstCPUProcessorRcPtr processorFor(const std::string& wanted) {
    const ocio::ConstConfigRcPtr config = loadConfig();
    return concerning(configName(), [&] {
        const char* display = config->getDefaultDisplay();
        const std::string view = wanted.empty() ? config->getDefaultView(display) : wanted;
        if (const std::vector<std::string> views = viewsOf(*config); std::ranges::count(views, view) == 0)
            throw Error(R"(there is no view "{}"; the views are "{}")", view, fmt::join(views, R"(", ")"));
        const auto toScreen = ocio::DisplayViewTransform::Create();
        toScreen->setSrc(ocio::ROLE_SCENE_LINEAR);
        toScreen->setDisplay(display);
        toScreen->setView(view.c_str());
        const auto both = ocio::GroupTransform::Create();
        both->appendTransform(rec709ToWorkingSpace(config));
        both->appendTransform(toScreen);
        return config->getProcessor(both)->getDefaultCPUProcessor();
    });
}

/// Making a processor takes far longer than a frame does.
ocio::ConstCPUProcessorRcPtr rememberedProcessorFor(const std::string& view) {
    thread_local std::pair<std::string, std::string> key;
    thread_local ocio::ConstCPUProcessorRcPtr processor;
    if (const std::pair wanted(configName(), view); !processor || key != wanted) {
        processor = processorFor(view);
        key = wanted;
    }
    return processor;
}

} // namespace

Look lookOf(const Entity& render, Mode mode) {
    using namespace keys::render;
    ViewTransform transform = render.get(viewTransform);
    if (transform == ViewTransform::Automatic)
        transform = mode == Mode::Path ? ViewTransform::PbrNeutral : ViewTransform::Standard;
    return {render.get(exposure), render.get(whiteBalance), render.get(tint), transform, render.get(ocioView)};
}

std::vector<std::string> ocioViews() {
    return viewsOf(*loadConfig());
}

ViewMapper::ViewMapper(const Look& look) : balance_(whiteBalanceOf(look) * std::exp2(look.exposure)) {
    if (look.transform == ViewTransform::PbrNeutral) {
        curve_ = [](std::span<glm::vec3> colors) { std::ranges::transform(colors, colors.begin(), pbrNeutral); };
    } else if (look.transform == ViewTransform::Raw) {
        curve_ = decodeAll;
    } else if (look.transform == ViewTransform::Ocio) {
        curve_ = [processor = rememberedProcessorFor(look.ocioView)](std::span<glm::vec3> colors) {
            processor->apply(ocio::PackedImageDesc(colors.data(), std::ssize(colors), 1, 3));
            decodeAll(colors);
        };
    }
}

void ViewMapper::apply(std::span<glm::vec3> colors) const {
    for (const glm::mat3 balance = balance_; glm::vec3& color : colors)
        color = balance * color;
    for (float& value : channelsOf(colors))
        value = std::max(value, 0.0f);
    if (curve_)
        curve_(colors);
    for (float& value : channelsOf(colors))
        value = inUnitRange(value);
}

} // namespace raystage
