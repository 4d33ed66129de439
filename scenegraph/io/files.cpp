#include "scenegraph/io/files.h"

#include "scenegraph/schema/error.h"

#include <QFile>
#include <QSaveFile>

#include <fcntl.h>

#include <utility>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view encodedPath = "file:";

[[noreturn]] void fail(const fs::path& file, std::string_view action, const QString& cause) {
    throw Error("{}: cannot be {}: {}", file.string(), action, cause.toStdString());
}

void openForReading(QFile& device, const fs::path& file) {
    if (std::error_code unknown; fs::is_directory(file, unknown))
        fail(file, "read", "it is a folder");
    if (std::error_code unknown; fs::is_other(file, unknown))
        fail(file, "read", "it is not an ordinary file"); // opening a pipe would wait for ever
    // Qt would take a name that is not UTF-8 for another.
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || !device.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle))
        fail(file, "read", qt_error_string());
    if (device.size() == 0)
        throw Error("{}: the file is empty", file.string());
}

/// Writes to a temporary file that replaces `file` only when the device is committed.
void writeUncommitted(QSaveFile& device, const fs::path& file, std::string_view bytes) {
    if (std::error_code unknown; !fs::is_directory(fs::absolute(file, unknown).parent_path(), unknown))
        fail(file, "written", "its folder does not exist");
    if (!QByteArrayView(file.native()).isValidUtf8()) // Qt would write a file of another name
        fail(file, "written", "its path is not valid UTF-8");
    device.setFileName(QFile::decodeName(file.c_str()));
    const auto size = static_cast<qint64>(bytes.size());
    if (!device.open(QIODevice::WriteOnly) ||
        device.write(QByteArray::fromRawData(bytes.data(), bytes.size())) != size || !device.flush())
        fail(file, "written", device.errorString());
}

} // namespace

void checkReadable(const fs::path& file) {
    QFile device;
    openForReading(device, file);
}

std::string readFile(const fs::path& file, std::uint64_t mostBytes) {
    QFile device;
    openForReading(device, file);
    if (std::cmp_greater(device.size(), mostBytes))
        throw Error("{}: it has {} bytes, and the limit is {}", file.string(), device.size(), mostBytes);
    std::string bytes(device.size(), '\0');
    if (device.read(bytes.data(), device.size()) != static_cast<qint64>(bytes.size()))
        fail(file, "read", device.errorString());
    return bytes;
}

void checkWritable(const fs::path& file) {
    constexpr std::size_t oneBlock = 4096;
    QSaveFile device;
    writeUncommitted(device, file, std::string(oneBlock, '\0'));
}

void writeAtomically(const fs::path& file, std::string_view bytes) {
    QSaveFile device;
    writeUncommitted(device, file, bytes);
    if (!device.commit())
        fail(file, "written", device.errorString());
}

void makeFolder(const fs::path& folder) {
    if (std::error_code failure; !fs::create_directories(folder, failure) && failure)
        throw Error("{}: cannot be made: {}", folder.string(), failure.message());
}

std::string textOfPath(const fs::path& file) {
    const QByteArray bytes = QByteArray::fromStdString(file.native());
    const bool isPlain = bytes.isValidUtf8() && !file.native().starts_with(encodedPath);
    return isPlain ? file.native() : std::string(encodedPath) + bytes.toPercentEncoding("/").toStdString();
}

fs::path pathOfText(const std::string& text) {
    if (!text.starts_with(encodedPath))
        return text;
    return QByteArray::fromStdString(text.substr(encodedPath.size())).percentDecoded().toStdString();
}

std::string foldedName(const std::string& name) {
    // As text, all bytes that are not UTF-8 would be the same character.
    return QString::fromStdString(textOfPath(name))
        .normalized(QString::NormalizationForm_C)
        .toCaseFolded()
        .toStdString();
}

std::string extensionOf(const fs::path& file) {
    return QByteArray(file.extension().c_str()).toLower().toStdString();
}

fs::path moduleFolder() {
    return fs::canonical("/proc/self/exe").parent_path().parent_path() / "lib" / "raystage";
}

} // namespace raystage
