#include "plugins/assimp/zip.h"

#include <zlib.h>

#include <cstdint>

namespace raystage::importer {

std::string headOfZipEntry(std::string_view archive, std::string_view ending) {
    constexpr std::string_view signature = "PK\3\4";
    constexpr std::size_t methodAt = 8, nameLengthAt = 26, extraLengthAt = 28, nameAt = 30, headSize = 16384;
    for (std::size_t start = 0; (start = archive.find(signature, start)) != archive.npos; ++start) {
        const std::string_view entry = archive.substr(start);
        if (entry.size() < nameAt)
            break;
        const auto number = [&](std::size_t at) { return std::uint8_t(entry[at]) | std::uint8_t(entry[at + 1]) << 8; };
        const std::size_t dataAt = nameAt + number(nameLengthAt) + number(extraLengthAt);
        if (dataAt > entry.size() || !entry.substr(nameAt, number(nameLengthAt)).ends_with(ending))
            continue;
        std::string stored(entry.substr(dataAt, headSize)), head(headSize, '\0');
        if (number(methodAt) != Z_DEFLATED)
            return stored;
        z_stream stream{.next_in = reinterpret_cast<Bytef*>(stored.data()),
                        .avail_in = uInt(stored.size()),
                        .next_out = reinterpret_cast<Bytef*>(head.data()),
                        .avail_out = headSize};
        inflateInit2(&stream, -MAX_WBITS);
        inflate(&stream, Z_SYNC_FLUSH);
        inflateEnd(&stream);
        return head.substr(0, stream.total_out);
    }
    return {};
}

} // namespace raystage::importer
