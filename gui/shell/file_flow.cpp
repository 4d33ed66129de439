#include "gui/shell/file_flow.h"

#include "gui/common/plain_text.h"
#include "gui/files/file_types.h"
#include "gui/files/import_options.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/asset_uses.h"

#include <algorithm>

#include <QFile>

namespace raystage {
namespace fs = std::filesystem;
namespace {

FileRequest modelRequest(const QString& title) {
    FileType readable{FileFlow::tr("Models and scenes"), modelExtensions()};
    readable.extensions.emplace_back(sceneExtension);
    return {title, {readable, sceneFiles(), allFiles()}};
}

/// A model is often dropped together with its textures. With nothing else, they are tried so that the user hears why.
Warnings setAsideCompanions(Paths& files) {
    const std::vector<std::string> extensions = modelExtensions();
    const auto isCompanion = [&](const fs::path& file) {
        return !isSceneFile(file) && std::ranges::find(extensions, extensionOf(file)) == extensions.end();
    };
    Warnings warnings;
    if (std::ranges::all_of(files, isCompanion))
        return warnings;
    for (const fs::path& file : files)
        if (isCompanion(file))
            warnings.push_back(file.string() + ": this is not a model, so it was not imported by itself");
    std::erase_if(files, isCompanion);
    return warnings;
}

/// The reader has warned of the other files that are missing.
void warnOfBrokenLinks(LoadedScene& loaded) {
    std::set<std::string> missing;
    for (const ImageUse& use : imageUsesIn(loaded.scene))
        if (!use.image().isEmbedded() && use.image().isMissing() && missing.insert(use.image().name()).second)
            loaded.warnings.push_back(use.image().name() + " is missing, and can be relinked");
}

} // namespace

FileFlow::FileFlow(Document& document, QWidget* window) : document_(document), window_(window) {
    connect(&document, &Document::saved, this, [this] {
        recent_.note(document_.file());
        emit document_.announced(tr("Saved %1").arg(toQt(document_.file().string())));
    });
}

void FileFlow::startNewScene() {
    whenSafeToDiscard([this] { document_.replace(Scene(), {}); });
}

void FileFlow::chooseAndOpen() {
    chooseFileToRead(window_, modelRequest(tr("Open")), [this](const fs::path& file) { open(file); });
}

void FileFlow::openExample(const QString& name) {
    const auto read = [name](const auto&) {
        QFile file(":/examples/" + name + toQt(sceneExtension));
        if (!file.open(QFile::ReadOnly))
            throw Error("there is no example called {}", name.toStdString());
        return parseScene(file.readAll().toStdString(), {}).scene;
    };
    document_.jobs().add(tr("Opening %1").arg(name), read, [this](const Scene& scene) {
        whenSafeToDiscard([this, scene] { document_.replace(scene, {}); });
    });
}

void FileFlow::chooseAndImport() {
    chooseFilesToRead(window_, modelRequest(tr("Import")), [this](const Paths& files) { import(files); });
}

void FileFlow::chooseAndImportWithOptions() {
    chooseFilesToRead(window_, {tr("Import"), {modelFiles(), allFiles()}}, [this](const Paths& files) {
        askImportOptions(window_, [this, files](const ModelRecord& options) { import(files, options); });
    });
}

void FileFlow::recover(const std::shared_ptr<RecoverySlot>& slot, const std::function<void()>& done) {
    document_.jobs().add(
        tr("Recovering"), [slot](const auto&) { return loadScene(slot->sceneFile()); },
        [this, slot, done](const LoadedScene& loaded) {
            whenSafeToDiscard([this, slot, done, loaded] {
                document_.recover(loaded.scene, slot->origin());
                emit document_.warned(loaded.warnings);
                done();
            });
        });
}

void FileFlow::openOrImport(Paths files) {
    const auto scene = std::ranges::find_if(files, isSceneFile);
    if (scene == files.end())
        return import(files);
    const fs::path file = std::move(*scene);
    files.erase(scene);
    open(file, [this, files] { import(files); });
}

void FileFlow::import(Paths files, const ModelRecord& options) {
    emit document_.warned(setAsideCompanions(files));
    if (!files.empty())
        importFiles(document_, files, options, [this, files](const Imported& what) {
            for (const fs::path& file : files)
                recent_.note(file);
            emit imported(what);
        });
}

/// The question comes after the reading: a bad file then costs nothing, and edits that were made meanwhile count.
void FileFlow::open(const fs::path& file, const std::function<void()>& done) {
    document_.jobs().add(
        tr("Opening %1").arg(toQt(file.filename().string())),
        [file](const std::stop_token& stop) {
            Model model = readModel(requestFor(linkTo(file)), stop);
            if (!model.origin)
                warnOfBrokenLinks(model.content);
            return model;
        },
        [this, file, done](const Model& model) {
            whenSafeToDiscard([this, file, done, model] {
                if (isSceneFile(file)) {
                    document_.replace(model.content.scene, {fs::absolute(file), model.content.digest});
                    emit document_.warned(model.content.warnings);
                } else {
                    document_.replace(Scene(), {});
                    addModels(document_, {model}, [this](const Imported& what) { emit imported(what); });
                }
                recent_.note(file);
                done();
            });
        });
}

void FileFlow::whenFitToWrite(const std::function<void()>& proceed) {
    document_.jobs().afterEdits([this, proceed] { saveGate_(proceed); }, LateResult::Keep);
}

void FileFlow::save(const std::function<void()>& done) {
    if (document_.file().empty())
        return saveAs(done);
    whenFitToWrite([this, done] { saveInPlace(done); });
}

void FileFlow::saveInPlace(const std::function<void()>& done) {
    const auto resolve = [this, done](QMessageBox::StandardButton answer) {
        if (answer == QMessageBox::Yes)
            document_.save(document_.file(), done);
        else
            saveAs(done);
    };
    document_.save(document_.file(), done, [this, resolve] {
        ask(window_,
            tr("Another window or program has changed %1. Replacing it loses those changes.")
                .arg(toQt(document_.file().string())),
            QMessageBox::Save | QMessageBox::Yes, resolve,
            {{QMessageBox::Save, tr("Save &As…")}, {QMessageBox::Yes, tr("&Replace")}});
    });
}

void FileFlow::saveAs(const std::function<void()>& done) {
    const fs::path suggestion = document_.file().empty() ? document_.title().toStdString() : document_.file().string();
    whenFitToWrite([this, done, suggestion] {
        chooseFileToWrite(window_, {tr("Save Scene"), {sceneFiles()}, suggestion},
                          [this, done](const fs::path& file, std::size_t) { document_.save(file, done); });
    });
}

QStringList FileFlow::closingLosses() const {
    QStringList losses;
    for (const auto& loss : closingLosses_)
        losses << loss();
    losses.removeAll(QString());
    return losses;
}

bool FileFlow::isSettled() const {
    return !document_.jobs().hasResultToKeep() && !document_.jobs().mustWait() && !document_.isModified();
}

void FileFlow::whenSafeToDiscard(const std::function<void()>& proceed) {
    if (isSettled())
        return proceed();
    const auto lookAgain = [this, proceed](auto...) { whenSafeToDiscard(proceed); };
    if (document_.jobs().mustWait())
        return document_.jobs().afterEdits(lookAgain);
    if (document_.jobs().hasResultToKeep())
        return document_.jobs().add(tr("Saving"), [](const auto&) { return true; }, lookAgain);
    ask(window_, tr("“%1” has changes that are not saved. Save them?").arg(document_.title()),
        QMessageBox::Save | QMessageBox::Discard, [this, proceed, lookAgain](QMessageBox::StandardButton answer) {
            if (answer == QMessageBox::Save)
                save(lookAgain);
            else
                proceed();
        });
}

} // namespace raystage
