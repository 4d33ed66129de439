#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace raystage::importer {

struct FbxValue {
    static constexpr char textArray = '*';

    std::string_view text; ///< points into the file's bytes
    double number = 0;
    std::int64_t integer = 0; ///< of an array, its length
    char arrayType = 0;       ///< the binary format's letter, or `textArray`
    bool isCompressed = false;
};

/// A record of an FBX file. Its arrays stay as they are stored until `arrayIn` is asked for them.
struct FbxRecord {
    std::string_view name;
    std::vector<FbxValue> values;
    std::vector<FbxRecord> children;

    // These give something empty for what is not there.
    const FbxRecord& operator[](std::string_view childName) const;
    FbxValue value(std::size_t index = 0) const { return index < values.size() ? values[index] : FbxValue(); }
};

bool isBinaryFbx(std::string_view bytes);

/// The top level of a binary or ASCII file. Throws if it is cut off, older than FBX 7 or not FBX at all.
FbxRecord parseFbxRecords(std::string_view bytes);

} // namespace raystage::importer
