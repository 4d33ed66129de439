#include "plugins/assimp/obj_lines.h"

#include "plugins/api/limits.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

namespace raystage::importer {

ObjLines::ObjLines(const std::filesystem::path& file) : input_(file, std::ios::binary) {
    refill();
    rest_ = withoutByteOrderMark(rest_);
}

void ObjLines::refill() {
    constexpr std::size_t blockSize = 1 << 18;
    constexpr plugin::Limit lineLimit{100'000'000, "bytes in one line"};
    block_.erase(0, wholeLines_);
    for (wholeLines_ = 0; wholeLines_ == 0 && !input_.eof();) {
        const std::size_t kept = block_.size();
        lineLimit.check(kept);
        block_.resize(kept + blockSize);
        if (!input_.read(&block_[kept], blockSize) && !input_.eof())
            throw Error("it cannot be read: {}", std::generic_category().message(errno));
        block_.resize(kept + input_.gcount());
        // A carriage return ends a line if no line feed follows it.
        const char next = char(input_.peek());
        for (std::size_t place = kept; (place = block_.find('\r', place)) != block_.npos; ++place)
            block_[place] = (place + 1 < block_.size() ? block_[place + 1] : next) == '\n' ? ' ' : '\n';
        const std::size_t lastEnd = std::string_view(block_).substr(kept).rfind('\n');
        if (input_.eof() || lastEnd != block_.npos)
            wholeLines_ = input_.eof() ? block_.size() : kept + lastEnd + 1;
    }
    rest_ = {block_.data(), wholeLines_};
}

std::string_view ObjLines::takeLine() {
    if (rest_.empty())
        refill();
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    ++lineNumber_;
    return trimmed(line);
}

bool ObjLines::next(std::string_view& statement) {
    if (isLast())
        return false;
    statement = takeLine();
    if (!statement.ends_with('\\') || statement.starts_with('#'))
        return true;
    for (joined_ = statement; joined_.ends_with('\\') && !isLast(); joined_ += takeLine())
        joined_.back() = ' ';
    statement = trimmed(joined_);
    return true;
}

void ObjLines::refuse(const std::string& cause) const {
    throw Error("{}line {}: {}", isLast() ? "the file is cut off at " : "", lineNumber_, cause);
}

} // namespace raystage::importer
