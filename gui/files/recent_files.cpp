#include "gui/files/recent_files.h"

#include "gui/common/plain_text.h"
#include "gui/common/user_settings.h"
#include "scenegraph/io/files.h"

namespace raystage {
namespace {

constexpr auto settingsKey = "files/recent";
constexpr qsizetype mostFiles = 10;

} // namespace

std::vector<std::filesystem::path> RecentFiles::list() {
    std::vector<std::filesystem::path> files;
    for (const QString& text : userSettings().value(settingsKey).toStringList())
        files.push_back(pathOfText(text.toStdString()));
    return files;
}

void RecentFiles::note(const std::filesystem::path& file) {
    change([file](QStringList& texts) {
        const QString text = toQt(textOfPath(std::filesystem::absolute(file).lexically_normal()));
        texts.removeAll(text);
        texts = QStringList{text} + texts.mid(0, mostFiles - 1);
    });
}

void RecentFiles::clear() {
    change([](QStringList& texts) { texts.clear(); });
}

void RecentFiles::change(const std::function<void(QStringList&)>& edit) {
    const auto write = [edit](const auto&) {
        QSettings settings = userSettings();
        QStringList texts = settings.value(settingsKey).toStringList();
        edit(texts);
        settings.setValue(settingsKey, texts);
        return true;
    };
    writer_.add({}, write, [this](bool) { emit changed(); });
}

} // namespace raystage
