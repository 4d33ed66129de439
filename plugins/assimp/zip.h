#pragma once

#include <string>
#include <string_view>

namespace raystage::importer {

/// How the first entry of a ZIP archive whose name has this ending starts; empty if there is no such entry.
std::string headOfZipEntry(std::string_view archive, std::string_view ending);

} // namespace raystage::importer
