#pragma once

#include <QLocale>

#include <filesystem>
#include <string_view>

namespace raystage {

/// Loads the folder's raystage_LANGUAGE.qm that suits the locale, with Qt's own translation, for as long as `owner`
/// lasts. Widgets that exist already stay as they are.
void installTranslations(QObject& owner, const std::filesystem::path& folder, const QLocale& locale = {});

/// A label or a help text of the schema, or the name of a preset, in the user's language.
QString schemaText(std::string_view english);
/// The same for the label of a key, such as "base_color".
QString schemaLabel(std::string_view key);

} // namespace raystage
