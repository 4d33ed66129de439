#include "render/cli/production.h"

#include "render/cli/held_signals.h"
#include "render/cli/plugins/image_filters.h"
#include "render/cli/terminal.h"
#include "render/engine/devices.h"
#include "render/engine/pieces/piece_file.h"
#include "render/image/export.h"
#include "scenegraph/io/files.h"

#include <CLI/CLI.hpp>
#include <tbb/info.h>

namespace raystage {
namespace fs = std::filesystem;
namespace {

ExportOptions exportOptionsOf(const Entity& settings) {
    return {lookOf(settings, settings.get(keys::render::mode)), settings.get(keys::render::bitDepth)};
}

} // namespace

void addThreadsOption(CLI::App& command, int& threads) {
    command.add_option("--threads", threads, "At most this many; 0 means one for each core that it may use.")
        ->type_name("N")
        ->check(CLI::Range(0, 65536).description(""));
}

void checkFinishing(const Scene& scene, const fs::path& file) {
    const ViewMapper isKnown(exportOptionsOf(scene.render()).look);
    const glm::ivec2 size = regionOf(scene.render()).size();
    const HeldSignals held;
    checkExportable(file, size.x, size.y);
}

bool isPictureThere(const fs::path& file) {
    std::error_code absent;
    return fs::file_size(file, absent) > 0 && !absent;
}

void checkDevice(const RenderOptions& options) {
    concerning("--device " + options.device, [&] { return describeDevice(options.device); });
}

Production::Production(std::string input, int threads, RenderOptions options)
    : input_(std::move(input)), options_(std::move(options)),
      threads_(tbb::global_control::max_allowed_parallelism, threads > 0 ? threads : tbb::info::default_concurrency()) {
}

void Production::makePicture(const Scene& scene, const fs::path& file) {
    checkFinishing(scene, file);
    progress_.begin(file);
    progress_.show("preparing");
    finish(concerning(input_, [&] { return renderScene(scene, observer(), {}, {}, driverOf(options_.device)); }), scene,
           file);
}

void Production::makePiece(const Scene& scene, const Portion& portion, const fs::path& file) {
    checkWritable(file);
    progress_.begin(file);
    progress_.show("preparing");
    const Piece piece = concerning(input_, [&] {
        return Piece{labelFor(scene, portion), renderPiece(scene, portion, observer(), driverOf(options_.device)),
                     ImageFiles::of(scene).all()};
    });
    warnOnce(piece.result.warnings);
    progress_.show("writing");
    {
        const HeldSignals held;
        writePiece(piece, file);
    }
    progress_.wrote(piece.result);
}

void Production::makeMerged(const Merge& merge, const Scene& finishing, const fs::path& file) {
    checkFinishing(finishing, file);
    concerning(input_, [&] { checkImageFilters(finishing); });
    progress_.begin(file);
    finish(merge.run(finishing.render(), [&](const Progress& progress) { progress_.show("merging", progress); }),
           finishing, file);
}

RenderObserver Production::observer() {
    return {.progress = [this](const Progress& progress) { progress_.show("rendering", progress); },
            .prepared =
                [this](const Warnings& warnings) {
                    if (options_.isStrict && !warnings.empty())
                        throw Error("--strict: {}", warnings.front());
                    warnOnce(warnings);
                }};
}

void Production::warnOnce(Warnings warnings) {
    std::erase_if(warnings, [&](const std::string& warning) { return !warned_.insert(warning).second; });
    printWarnings(input_, warnings);
}

void Production::finish(RenderResult result, const Scene& scene, const fs::path& file) {
    warnOnce(result.warnings);
    progress_.show("writing");
    result.picture = concerning(input_, [&] { return applyImageFilters(std::move(result.picture), scene); });
    {
        const HeldSignals held;
        exportPicture(result.picture, file, exportOptionsOf(scene.render()));
    }
    progress_.wrote(result);
}

} // namespace raystage
