#include "gui/library/library.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/common/translations.h"
#include "gui/common/user_settings.h"

#include <QPointer>
#include <QResource>
#include <QStandardPaths>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr auto foldersKey = "library/hdriFolders";

FoundPresets everythingIn(const fs::path& ownFolder, const QStringList& folders) {
    FoundPresets all;
    const auto add = [&](FoundPresets found, const QString& category) {
        for (Preset& preset : found.presets)
            preset.category = category.toStdString();
        std::ranges::move(found.presets, std::back_inserter(all.presets));
        std::ranges::move(found.warnings, std::back_inserter(all.warnings));
    };
    add(userMaterialsIn(ownFolder), Library::ownCategory());
    std::ranges::move(Library::builtInPresets(), std::back_inserter(all.presets));
    for (const QString& folder : folders)
        add(environmentsIn(folder.toStdString()), folder);
    return all;
}

} // namespace

Library::Library(QWidget& window, Document& document)
    : QObject(&window), window_(window), document_(document),
      ownFolder_(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() +
                 "/raystage/materials") {
    connect(&worker_, &JobQueue::failed, &document, &Document::failed);
}

std::vector<Preset> Library::builtInPresets() {
    std::vector<Preset> presets;
    for (const auto& [file, kind] :
         {std::pair(":/library/materials.json", Kind::Material), {":/library/environments.json", Kind::World}})
        std::ranges::move(presetsIn(QResource(file).uncompressedData().toStdString(), kind),
                          std::back_inserter(presets));
    for (Preset& preset : presets)
        for (std::string* text : {&preset.name, &preset.category})
            *text = schemaText(*text).toStdString();
    return presets;
}

void Library::reload() {
    reloadFor({});
}

void Library::reloadFor(const QString& category) {
    worker_.add(
        tr("Reading the library"),
        [own = ownFolder_, others = folders()](const auto&) { return everythingIn(own, others); },
        [this, category](FoundPresets found) {
            presets_ = std::move(found.presets);
            Warnings news = found.warnings;
            std::erase_if(news,
                          [&](const std::string& warning) { return std::ranges::count(reported_, warning) != 0; });
            reported_ = std::move(found.warnings);
            emit document_.warned(news);
            emit changed();
            if (!category.isEmpty())
                emit extended(category);
        });
}

void Library::save(const Entity& material, Namesake namesake) {
    const QString name = displayName(material);
    const auto write = [folder = ownFolder_, material,
                        namesake](const std::stop_token& stop) -> std::optional<Warnings> {
        try {
            return saveUserMaterial(folder, material, namesake, stop);
        } catch (const NameTaken&) {
            return std::nullopt;
        }
    };
    const auto report = [this, material, name](const std::optional<Warnings>& warnings) {
        if (!warnings)
            return ask(&window_, tr("Your library already has a material called “%1”.").arg(name),
                       QMessageBox::Save | QMessageBox::Yes,
                       [this, material](auto answer) {
                           save(material, answer == QMessageBox::Yes ? Namesake::Replace : Namesake::KeepBoth);
                       },
                       {{QMessageBox::Save, tr("Keep Both")}, {QMessageBox::Yes, tr("Replace")}});
        emit document_.warned(*warnings);
        emit document_.announced(tr("Saved “%1” to the library").arg(name));
        reloadFor(ownCategory());
    };
    document_.jobs().add(
        tr("Saving %1").arg(name), write,
        [alive = QPointer(this), report](const std::optional<Warnings>& warnings) {
            if (alive)
                report(warnings);
        },
        LateResult::Keep);
}

void Library::remove(const Preset& preset) {
    ask(&window_,
        tr("Delete “%1” from your library? This cannot be undone. Scenes keep their own copies.")
            .arg(toQt(preset.name)),
        QMessageBox::Yes,
        [this, file = preset.file](auto) {
            worker_.add(
                tr("Delete"),
                [folder = ownFolder_, file](const auto&) {
                    removeUserMaterial(folder, file);
                    return true;
                },
                [this](bool) { reload(); });
        },
        {{QMessageBox::Yes, tr("Delete")}});
}

QStringList Library::folders() {
    return userSettings().value(foldersKey).toStringList();
}

void Library::addFolder(const fs::path& folder) {
    const QString path = toQt(linkTo(folder / "any").parent_path().string());
    if (!folders().contains(path))
        userSettings().setValue(foldersKey, folders() << path);
    reloadFor(path);
}

void Library::removeFolder(const QString& folder) {
    QStringList rest = folders();
    rest.removeAll(folder);
    userSettings().setValue(foldersKey, rest);
    reload();
}

} // namespace raystage
