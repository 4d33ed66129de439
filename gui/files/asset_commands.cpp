#include "gui/files/asset_commands.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/document/models.h"
#include "plugins/host/export.h"
#include "scenegraph/io/pack.h"

namespace raystage {
namespace fs = std::filesystem;
namespace {

struct Search {
    FileSet missing;
    Replacements found;
};

void applySearch(Document& document, const fs::path& folder, const Search& search) {
    Warnings stillMissing;
    for (const fs::path& file : search.missing)
        if (!search.found.contains(file))
            stillMissing.push_back(fmt::format("{} is not in or under {}", file.filename().string(), folder.string()));
    const QString summary =
        QObject::tr("Relinked %1 of %2 missing files").arg(search.found.size()).arg(search.missing.size());
    document.applyInBackground(
        QObject::tr("Relink"), [found = search.found](const Scene& scene) { return relink(scene, found); },
        [&document, stillMissing, summary](const Scene&) {
            emit document.warned(stillMissing);
            emit document.announced(summary);
        });
}

using Writer = Warnings (*)(const Scene&, const fs::path&, const std::stop_token&);

void writeInBackground(Document& document, const fs::path& file, Writer write) {
    if (document.jobs().mustWait())
        return document.inTurn([=, &document] { writeInBackground(document, file, write); }, LateResult::Keep);
    document.jobs().add(
        QObject::tr("Writing %1").arg(toQt(file.filename().string())),
        [write, file, scene = document.sceneToWrite()](const std::stop_token& stop) {
            return write(scene, file, stop);
        },
        [&document, file](const Warnings& warnings) {
            emit document.announced(QObject::tr("Wrote %1").arg(toQt(file.string())));
            emit document.warned(warnings);
        },
        LateResult::Keep);
}

/// The open scene must link the copies too, or its next save would undo the packing.
void packInPlace(Document& document) {
    document.applyInBackground(
        QObject::tr("Pack"), [file = document.file()](const Scene& scene) { return gatherImages(scene, file); },
        [&document](const Scene&) {
            document.save(document.file(), [] {});
            document.jobs().add(
                QObject::tr("Searching"), [scene = document.scene()](const auto&) { return whatCannotBePacked(scene); },
                [&document](const Warnings& warnings) { emit document.warned(warnings); });
        });
}

} // namespace

void chooseAndRelink(QWidget* parent, Document& document) {
    chooseFolder(parent, QObject::tr("Folder with the Missing Files"), [&document](const fs::path& folder) {
        const auto search = [folder, scene = document.scene()](const std::stop_token& stop) {
            const FileSet missing = missingFilesOf(scene);
            return Search{missing, findReplacements(missing, folder, stop)};
        };
        document.jobs().add(QObject::tr("Searching"), search,
                            [&document, folder](const Search& result) { applySearch(document, folder, result); });
    });
}

void chooseAndPack(QWidget* parent, Document& document) {
    chooseFolder(parent, QObject::tr("Pack into Folder"), [parent, &document](const fs::path& folder) {
        const fs::path file = folder / document.title().toStdString().append(sceneExtension);
        confirmReplacing(parent, file, [&document, file] {
            if (std::error_code absent; fs::equivalent(file, document.file(), absent))
                packInPlace(document);
            else
                writeInBackground(document, file, packScene);
        });
    });
}

void chooseAndExport(QWidget* parent, Document& document) {
    FileRequest request{QObject::tr("Export"), {}, document.file().parent_path() / document.title().toStdString()};
    for (const std::string& extension : exportExtensions())
        request.types.push_back({toQt(extension).mid(1).toUpper(), {extension}});
    chooseFileToWrite(parent, request, [&document](const fs::path& file, std::size_t) {
        writeInBackground(document, file, exportModel);
    });
}

void reimportChosen(QWidget* parent, Document& document) {
    withChosenModels(document, [parent, &document](const std::vector<Id>& groups) {
        if (groups.empty())
            showFailure(parent, QObject::tr("Import a model, or select a part of one, first."));
        for (const Id group : groups) {
            const ModelLink& link = document.scene().at(group).get(keys::group::source);
            reimport(document, group, requestFor(link->file, *link));
        }
    });
}

} // namespace raystage
