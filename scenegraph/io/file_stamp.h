#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace raystage {

/// Tells versions of a file apart. The default stands for one that is not there.
struct FileStamp {
    bool exists = false;
    std::uintmax_t size = 0;
    std::filesystem::file_time_type written;

    static FileStamp of(const std::filesystem::path& file);
    std::string text() const;
    bool operator==(const FileStamp&) const = default;
};

} // namespace raystage
