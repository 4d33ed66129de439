#pragma once

#include <QTemporaryDir>

#include <filesystem>

namespace raystage {

/// An empty, hidden folder beside a file, where an exporter can crash without harming an earlier export.
class ExportFolder {
public:
    explicit ExportFolder(const std::filesystem::path& destination);

    /// What the exporter is to write.
    std::filesystem::path file() const { return path() / name_; }
    /// Moves all that was written into place, the file itself last. Throws if that would harm another model.
    void deliver() const;
    /// For a message, as the user knows nothing of this folder.
    std::string withoutItsPath(const std::string& message) const;

private:
    std::filesystem::path path() const;

    std::filesystem::path name_;
    std::filesystem::path destination_; ///< with links resolved
    QTemporaryDir folder_;
};

} // namespace raystage
