#pragma once

#include "plugins/host/import.h"

#include <map>
#include <stop_token>

namespace raystage {

/// The plugins in one folder, known by their manifests. None of their code is ever loaded into this process.
class PluginFolder {
public:
    explicit PluginFolder(const std::filesystem::path& folder);

    /// Sorted, in lower case and with their dots.
    std::vector<std::string> extensions() const;

    /// As `importModel` in import.h.
    LoadedInput import(const std::filesystem::path& file, const std::stop_token& stop = {},
                       const ImportOptions& options = {}) const;

private:
    void readManifest(const std::filesystem::path& manifest);
    std::string whyUnknown(const std::string& extension) const;

    std::filesystem::path folder_;
    std::map<std::string, std::filesystem::path> libraries_; ///< by extension
    std::vector<std::string> problems_;                      ///< one for each plugin that cannot be used
};

} // namespace raystage
