#include "gui/plugins/plugin_actions.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/document/arranging.h"
#include "gui/document/commands.h"
#include "gui/plugins/command_dialog.h"
#include "gui/shell/file_flow.h"
#include "gui/viewport/new_nodes.h"
#include "gui/viewport/overlays.h"
#include "gui/viewport/viewport.h"

#include <QCoreApplication>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// Defaults are meant for a view that is about four metres high.
Options optionsToSuit(const Plugin& generator, const Orbit& orbit) {
    const double factor = QString::number(0.55 * orbit.halfHeight(), 'g', 1).toDouble();
    const Options defaults = defaultsOf(generator);
    Options options = defaults;
    for (std::size_t index = 0; index < options.size(); ++index) {
        const Option& option = generator.options[index];
        const auto scale = [&]<class T>(T& length) {
            if constexpr (std::is_same_v<T, double> || std::is_same_v<T, glm::dvec2> || std::is_same_v<T, glm::dvec3>)
                length = glm::clamp(length * factor, option.minimum, option.maximum);
        };
        if (option.unit == "m")
            std::visit(scale, options[index]);
    }
    return options;
}

void placeGenerated(Document& document, const Generated& generated, glm::dvec3 spot) {
    Entity node = generated.node;
    node.set(keys::node::position, spot + node.get(keys::node::position));
    addAndSelect(document, Document::tr("Add %1").arg(toQt(node.name())), node);
    emit document.warned(generated.warnings);
}

void importWith(const Workbench& bench, const Plugin& importer, const Options& options, const fs::path& file) {
    bench.document.jobs().add(
        QCoreApplication::translate("Plugins", "Reading %1").arg(toQt(file.filename().string())),
        // With no origin it is not imported again, which would be with the default options.
        [=](const std::stop_token& stop) { return Model{file.stem(), runImporter(importer, options, file, stop)}; },
        [bench](const Model& model) {
            addModels(bench.document, {model}, [bench](const Imported& what) { emit bench.files.imported(what); });
        });
}

void exportWith(Document& document, const Plugin& exporter, const Options& options, const fs::path& file) {
    document.jobs().add(
        QCoreApplication::translate("Plugins", "Writing %1").arg(toQt(file.filename().string())),
        [=, scene = document.scene(), selection = document.selection()](const std::stop_token& stop) {
            return runExporter(exporter, options, scene, file, stop, selection);
        },
        [&document, file](const Warnings& warnings) {
            emit document.warned(warnings);
            emit document.announced(QCoreApplication::translate("Plugins", "Wrote %1").arg(toQt(file.string())));
        },
        LateResult::Keep);
}

void rememberOptions(OptionsDialog& dialog, const std::shared_ptr<Options>& options) {
    QObject::connect(&dialog, &QDialog::accepted, &dialog, [&dialog, options] { *options = dialog.form().options(); });
}

} // namespace

void addGenerated(const Workbench& bench, const Plugin& generator) {
    Document& document = bench.document;
    const Orbit orbit = bench.currentViewport().navigator().orbit();
    if (generator.shape) // its manifest says all that running it would
        return addNode(document, *generator.shape, orbit, bench.currentViewport().shown());
    const glm::dvec3 spot(orbit.pivot.x, orbit.pivot.y, floorHeight(document.staging().scene()));
    document.jobs().add(
        Document::tr("Add %1").arg(toQt(generator.name)),
        [generator, options = optionsToSuit(generator, orbit)](const std::stop_token& stop) {
            return runGenerator(generator, options, stop);
        },
        [&document, spot](const Generated& generated) { placeGenerated(document, generated, spot); });
}

void showCommand(const Workbench& bench, const Plugin& command, const std::shared_ptr<Options>& options) {
    if (bench.document.jobs().mustWait())
        return bench.document.inTurn([=] { showCommand(bench, command, options); });
    for (CommandDialog* open : bench.window.findChildren<CommandDialog*>())
        open->accept();
    auto* dialog = new CommandDialog(&bench.window, bench.document, command, *options);
    rememberOptions(*dialog, options);
    // In a corner, since in the middle of the window it would hide what it changes.
    dialog->move(bench.viewport.mapToGlobal(QPoint(16, 16)));
    dialog->show();
}

void showFileOptions(const Workbench& bench, const Plugin& plugin, const std::shared_ptr<Options>& options) {
    auto* dialog = new OptionsDialog(&bench.window, plugin, *options);
    rememberOptions(*dialog, options);
    QObject::connect(dialog, &QDialog::accepted, &bench.window, [bench, plugin, options] {
        const FileRequest request{toQt(plugin.name), {{toQt(plugin.name), plugin.extensions}}};
        if (plugin.kind == PluginKind::Importer)
            chooseFileToRead(&bench.window, request,
                             [=](const fs::path& file) { importWith(bench, plugin, *options, file); });
        else
            chooseFileToWrite(&bench.window, request, [=](const fs::path& file, std::size_t) {
                bench.document.inTurn([=, chosen = *options] { exportWith(bench.document, plugin, chosen, file); });
            });
    });
    dialog->open();
}

} // namespace raystage
