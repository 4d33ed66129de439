#pragma once

#include <QString>
#include <QTemporaryDir>

#include <filesystem>

namespace raystage {

/// A folder that lasts as long as this object.
class Scratch {
public:
    std::filesystem::path path() const { return folder_.path().toStdString(); }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path() / name; }
    /// Makes any folders on the way, and returns the file's path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
    /// Every file and folder inside, by relative path, in order.
    QStringList contents() const;

private:
    QTemporaryDir folder_;
};

} // namespace raystage
