#include "plugins/assimp/fbx_records.h"

#include "plugins/assimp/cut_off.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <cstring>

namespace raystage::importer {
namespace {

constexpr std::string_view binarySignature = "Kaydara FBX Binary";
constexpr int deepestNesting = 64;

[[noreturn]] void refuseDamaged(std::size_t place) {
    throw Error("the file is damaged at byte {}", place);
}

void checkVersion(std::int64_t version) {
    if (version < 7000)
        throw Error("FBX {}.{} is too old to be read; export it as FBX 2011 or later", version / 1000,
                    version / 100 % 10);
}

class BinaryParser {
public:
    explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

    FbxRecord parse() {
        constexpr std::size_t versionOffset = 23;
        take(versionOffset);
        version_ = read<std::uint32_t>();
        checkVersion(version_);
        FbxRecord top;
        while (readRecord(top, 0)) {
        }
        return top;
    }

private:
    std::string_view take(std::uint64_t size) {
        if (size > bytes_.size() - place_)
            refuseCutOff();
        place_ += size;
        return bytes_.substr(place_ - size, size);
    }

    template <class T>
    T read() {
        T value;
        const std::string_view bytes = take(sizeof(T));
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

    std::uint64_t readSize() { return version_ >= 7500 ? read<std::uint64_t>() : read<std::uint32_t>(); }

    /// Returns false for the empty record that ends a list.
    bool readRecord(FbxRecord& parent, int depth) {
        const std::uint64_t end = readSize(), valueCount = readSize();
        readSize();
        FbxRecord record{take(read<std::uint8_t>())};
        if (end == 0)
            return false;
        if (end > bytes_.size())
            refuseCutOff();
        for (std::uint64_t index = 0; index < valueCount; ++index)
            readValue(record.values);
        if (place_ > end || depth > deepestNesting)
            refuseDamaged(place_);
        while (place_ < end && readRecord(record, depth + 1)) {
        }
        if (place_ > end)
            refuseDamaged(place_);
        place_ = end;
        parent.children.push_back(std::move(record));
        return true;
    }

    void readValue(std::vector<FbxValue>& values) {
        const auto whole = [&](std::int64_t number) { values.push_back({{}, double(number), number}); };
        switch (const char type = read<char>()) {
        case 'B':
        case 'C':
        case 'Z':
            return whole(read<std::uint8_t>());
        case 'Y':
            return whole(read<std::int16_t>());
        case 'I':
            return whole(read<std::int32_t>());
        case 'L':
            return whole(read<std::int64_t>());
        case 'F':
            return values.push_back({{}, read<float>()});
        case 'D':
            return values.push_back({{}, read<double>()});
        case 'S':
        case 'R':
            return values.push_back({take(read<std::uint32_t>())});
        default:
            return readArray(type, values);
        }
    }

    void readArray(char type, std::vector<FbxValue>& values) {
        if (std::string_view("bcdfil").find(type) == std::string_view::npos)
            refuseDamaged(place_);
        const auto count = read<std::uint32_t>(), isCompressed = read<std::uint32_t>(), size = read<std::uint32_t>();
        values.push_back({take(size), 0, count, type, isCompressed != 0});
    }

    std::string_view bytes_;
    std::size_t place_ = 0;
    std::uint32_t version_ = 0;
};

class TextParser {
public:
    explicit TextParser(std::string_view text) : size_(text.size()), rest_(text) {}

    FbxRecord parse() {
        FbxRecord top;
        readChildren(top, 0);
        const FbxRecord& version = top["FBXHeaderExtension"]["FBXVersion"];
        if (version.values.empty())
            throw Error("it is not an FBX file");
        checkVersion(version.value().integer);
        if (top["Connections"].name.empty())
            refuseCutOff();
        return top;
    }

private:
    /// A brace, a quoted string, a key with its colon, or a bare value. Empty at the end.
    std::string_view takeToken() {
        while (!rest_.empty() && (isBlank(rest_[0]) || rest_[0] == ',' || rest_[0] == ';'))
            rest_.remove_prefix(rest_[0] == ';' ? std::min(rest_.find('\n'), rest_.size()) : 1);
        std::size_t length = std::min(rest_.find_first_of(" \t\r\n,;{}\":"), rest_.size());
        if (rest_.starts_with('"'))
            length = std::min(rest_.find('"', 1), rest_.size() - 1) + 1;
        else if (length < rest_.size() && (length == 0 || rest_[length] == ':'))
            ++length;
        const std::string_view token = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return token;
    }

    void readChildren(FbxRecord& parent, int depth) {
        for (std::string_view token; (token = takeToken()) != "}" || depth == 0;) {
            if (token.empty())
                return depth == 0 ? void() : refuseCutOff();
            if (token.ends_with(':') && !token.starts_with('"'))
                parent.children.push_back({token.substr(0, token.size() - 1)});
            else if (parent.children.empty() && depth == 0)
                throw Error("it is not an FBX file");
            else if (rest_.empty())
                refuseCutOff();
            else if (parent.children.empty() || token == "}" || depth > deepestNesting)
                refuseDamaged(size_ - rest_.size());
            else
                extend(parent.children.back(), token, depth);
        }
    }

    void extend(FbxRecord& record, std::string_view token, int depth) {
        if (token == "{") {
            readChildren(record, depth + 1);
        } else if (token.starts_with('*')) {
            record.values.push_back(
                {takeArray(), 0, numberIn<std::uint32_t>(token.substr(1)).value_or(0), FbxValue::textArray});
        } else if (token.starts_with('"')) {
            record.values.push_back({token.substr(1, token.size() - 2)});
        } else {
            record.values.push_back({token, numberIn(token).value_or(0), numberIn<std::int64_t>(token).value_or(0)});
        }
    }

    std::string_view takeArray() {
        const std::size_t end = rest_.find('}');
        if (end == rest_.npos)
            refuseCutOff();
        const std::string_view array = rest_.substr(0, end);
        rest_.remove_prefix(end + 1);
        return array;
    }

    std::size_t size_;
    std::string_view rest_;
};

} // namespace

const FbxRecord& FbxRecord::operator[](std::string_view childName) const {
    static const FbxRecord nothing;
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found == children.end() ? nothing : *found;
}

bool isBinaryFbx(std::string_view bytes) {
    return bytes.starts_with(binarySignature.substr(0, bytes.size()));
}

FbxRecord parseFbxRecords(std::string_view bytes) {
    return isBinaryFbx(bytes) ? BinaryParser(bytes).parse() : TextParser(bytes).parse();
}

} // namespace raystage::importer
