#include "render/cli/portion_options.h"

#include "render/cli/commands.h"
#include "render/engine/pieces/piece_file.h"

#include <CLI/CLI.hpp>
#include <QRegularExpression>

namespace raystage {
namespace {

Region parseRegion(const std::string& text) {
    static const QRegularExpression form(R"(\A([0-9]{1,9}),([0-9]{1,9}),([0-9]{1,9}),([0-9]{1,9})\z)");
    const QRegularExpressionMatch match = form.match(QString::fromStdString(text).remove(' '));
    const auto pairAt = [&](int at) { return glm::ivec2(match.captured(at).toInt(), match.captured(at + 1).toInt()); };
    if (const glm::ivec2 size = pairAt(3); size.x < 1 || size.y < 1)
        throw UsageError("--region {}: expected X,Y,WIDTH,HEIGHT in pixels, such as 0,540,1920,540", text);
    return {pairAt(1), pairAt(1) + pairAt(3)};
}

Share parseShare(const std::string& text) {
    static const QRegularExpression form(R"(\A([0-9]{1,5})/([0-9]{1,5})\z)");
    const QRegularExpressionMatch match = form.match(QString::fromStdString(text));
    const Share share{match.captured(1).toInt(), match.captured(2).toInt()};
    if (share.number < 1 || share.number > share.count)
        throw UsageError("--piece {}: expected a number from 1 and the count of pieces, such as 3/16", text);
    return share;
}

Region inside(const Region& bounds, const Region& region) {
    if (!contains(bounds, region))
        throw UsageError("--region {}: it must lie inside the picture, which is {}", textOf(region), textOf(bounds));
    return region;
}

} // namespace

void PortionOptions::addTo(CLI::App& command) {
    command
        .add_option_function<std::string>(
            "--region", [this](const std::string& text) { region_ = parseRegion(text); },
            "Only these pixels, from the top left. For `raystage merge`, write them to a .piece file.")
        ->type_name("X,Y,W,H")
        ->excludes("--share-samples");
    command
        .add_option_function<std::string>(
            "--piece", [this](const std::string& text) { share_ = parseShare(text); },
            "Only piece I of N, to a .piece file.")
        ->type_name("I/N")
        ->excludes("--region");
}

void PortionOptions::check(const std::filesystem::path& output) const {
    if (share_ && !isPieceFile(output))
        throw UsageError("--piece: the output's name must end in {}", pieceExtension);
}

Scene PortionOptions::cropped(const Scene& scene) const {
    const glm::ivec2 frame(scene.render().get(keys::render::width), scene.render().get(keys::render::height));
    return region_ ? croppedTo(scene, inside({{0, 0}, frame}, *region_)) : scene;
}

Portion PortionOptions::portionIn(const Entity& settings, bool sharesSamples) const {
    if (region_)
        return {inside(regionOf(settings), *region_)};
    return forOption("--piece", [&] { return portionOf(settings, share_.value_or(Share()), sharesSamples); });
}

} // namespace raystage
