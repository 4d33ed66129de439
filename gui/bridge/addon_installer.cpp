#include "gui/bridge/addon_installer.h"

#include "gui/common/dialogs.h"
#include "gui/common/installation.h"
#include "gui/common/plain_text.h"
#include "scenegraph/io/files.h"

#include <QProcess>
#include <QStandardPaths>

namespace raystage {
namespace fs = std::filesystem;
namespace {

QString lastLinesOf(const QByteArray& output) {
    const QStringList lines = QString::fromUtf8(output).split('\n', Qt::SkipEmptyParts);
    return lines.mid(lines.size() - 6).join('\n').right(1000);
}

} // namespace

void AddonInstaller::start(const Workbench& bench) {
    const QString found = QStandardPaths::findExecutable("blender");
    if (found.isEmpty())
        return choose(bench);
    ask(&bench.window,
        tr("Install the Raystage add-on for this Blender?\n\n%1\n\nClose Blender first if it is running, or it may "
           "switch the add-on off again when it saves its preferences.")
            .arg(found),
        QMessageBox::Ok | QMessageBox::Open,
        [=](QMessageBox::StandardButton answer) { answer == QMessageBox::Ok ? install(bench, found) : choose(bench); },
        {{QMessageBox::Ok, tr("Install")}, {QMessageBox::Open, tr("Choose Another…")}});
}

void AddonInstaller::choose(const Workbench& bench) {
    chooseFileToRead(&bench.window, {tr("Choose the Blender Program"), {{tr("Programs"), {""}}}},
                     [bench](const fs::path& program) { install(bench, toQt(program.string())); });
}

void AddonInstaller::install(const Workbench& bench, const QString& blender) {
    const auto report = [blender, window = &bench.window](const QString& failure) {
        if (!failure.isEmpty())
            return showFailure(window, tr("The add-on was not installed. %1").arg(failure));
        QMessageBox* box = makeMessageBox(
            window, QMessageBox::Information,
            tr("The add-on is installed and switched on for %1.\n\nStart Blender, and choose Raystage as the "
               "render engine.")
                .arg(blender));
        box->setStandardButtons(QMessageBox::Ok);
        box->open();
    };
    bench.document.jobs().add(tr("Installing the Blender add-on"), std::bind_front(run, blender), report);
}

QString AddonInstaller::run(const QString& blender, const std::stop_token& stop) {
    const fs::path prefix = installationFolder(), folder = prefix / "share/raystage/blender";
    const fs::path script = folder / "install.py", archive = folder / "raystage-blender.zip";
    checkReadable(script);
    checkReadable(archive);

    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(blender, {"--background", "--python-exit-code", "1", "--python", toQt(script.string()), "--",
                            toQt(archive.string()), toQt((prefix / "bin/raystage").string())});
    if (!process.waitForStarted())
        return tr("%1 cannot be started: %2").arg(blender, process.errorString());
    while (!process.waitForFinished(50) && process.state() != QProcess::NotRunning) {
        if (stop.stop_requested()) {
            process.kill();
            process.waitForFinished();
            throw Cancelled();
        }
    }
    const QByteArray output = process.readAll();
    if (process.exitStatus() != QProcess::NormalExit)
        return tr("%1 crashed:\n\n%2").arg(blender, lastLinesOf(output));
    if (process.exitCode() != 0)
        return tr("%1 reported an error:\n\n%2").arg(blender, lastLinesOf(output));
    // Blender names itself whenever it runs in the background, and another program may well exit with 0.
    return output.contains("Blender") ? QString() : tr("%1 does not seem to be Blender.").arg(blender);
}

} // namespace raystage
