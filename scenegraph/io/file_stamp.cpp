#include "scenegraph/io/file_stamp.h"

#include <fmt/format.h>

namespace raystage {
namespace fs = std::filesystem;

FileStamp FileStamp::of(const fs::path& file) {
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(file, absent);
    return absent ? FileStamp() : FileStamp{true, size, fs::last_write_time(file, absent)};
}

std::string FileStamp::text() const {
    return exists ? fmt::format("{} {}", size, written.time_since_epoch().count()) : "absent";
}

} // namespace raystage
