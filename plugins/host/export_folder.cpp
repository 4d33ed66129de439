#include "plugins/host/export_folder.h"

#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <QFile>

#include <unistd.h>

#include <map>
#include <system_error>

namespace raystage {
namespace fs = std::filesystem;
namespace {

void swapIn(const fs::path& written, const fs::path& destination) {
    QFile device(written);
    std::error_code failure;
    if (!device.open(QIODevice::ReadOnly) || fsync(device.handle()) != 0)
        failure.assign(errno, std::generic_category());
    if (!failure && fs::is_regular_file(destination))
        fs::permissions(written, fs::status(destination).permissions(), failure);
    if (!failure)
        fs::create_directories(destination.parent_path(), failure);
    if (!failure)
        fs::rename(written, destination, failure);
    if (failure)
        throw Error("{} cannot be written: {}", destination.filename().string(), failure.message());
}

bool holdsOtherBytes(const fs::path& file, const fs::path& written) {
    return fs::is_regular_file(file) && !fs::is_empty(file) &&
           (fs::file_size(file) != fs::file_size(written) || readFile(file) != readFile(written));
}

} // namespace

ExportFolder::ExportFolder(const fs::path& destination)
    : name_(destination.filename()), destination_(fs::weakly_canonical(fs::absolute(destination))),
      folder_(QFile::decodeName((destination_.parent_path() / ".export-XXXXXX").c_str())) {
    if (!folder_.isValid())
        throw Error("cannot be written: {}", folder_.errorString().toStdString());
}

fs::path ExportFolder::path() const {
    return QFile::encodeName(folder_.path()).toStdString();
}

void ExportFolder::deliver() const {
    if (!fs::is_regular_file(file()))
        throw Error("the exporter did not write it");
    std::map<fs::path, fs::path> sideFiles;
    for (const fs::path& side : fs::recursive_directory_iterator(path()))
        if (side != file() && fs::is_regular_file(side))
            sideFiles[side] = destination_.parent_path() / side.lexically_relative(path());
    // To replace a model is to replace its side files. Without one, they are some other model's.
    for (const auto& [side, place] : sideFiles)
        if (!fs::exists(destination_) && holdsOtherBytes(place, side))
            throw Error("it would replace {}, which another model may need; remove that, or choose another name",
                        side.lexically_relative(path()).string());
    for (const auto& [side, place] : sideFiles)
        swapIn(side, place);
    swapIn(file(), destination_);
}

std::string ExportFolder::withoutItsPath(const std::string& message) const {
    return QString::fromStdString(message)
        .remove(QFile::decodeName(file().c_str()) + ": ")
        .remove(folder_.path() + '/')
        .toStdString();
}

} // namespace raystage
