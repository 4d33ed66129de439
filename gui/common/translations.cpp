#include "gui/common/translations.h"

#include "gui/common/plain_text.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

namespace raystage {

void installTranslations(QObject& owner, const std::filesystem::path& folder, const QLocale& locale) {
    const auto install = [&](const QString& name, const QString& from) {
        auto* translator = new QTranslator(&owner);
        return translator->load(locale, name, "_", from) && QCoreApplication::installTranslator(translator);
    };
    // Qt's by itself would leave the editor in two languages.
    if (install("raystage", toQt(folder.string())))
        install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
}

QString schemaText(std::string_view english) {
    return QCoreApplication::translate("Schema", std::string(english).c_str());
}

QString schemaLabel(std::string_view key) {
    return schemaText(labelOf(key));
}

} // namespace raystage
