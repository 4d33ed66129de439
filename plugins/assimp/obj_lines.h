#pragma once

#include <filesystem>
#include <fstream>

namespace raystage::importer {

/// The statements of an OBJ file. It is read in blocks, so that the text is never in memory as a whole.
class ObjLines {
public:
    explicit ObjLines(const std::filesystem::path& file);

    /// Gives the next statement, trimmed and with its continuation lines joined. It lasts until the next call.
    bool next(std::string_view& statement);
    bool isLast() const { return rest_.empty() && input_.eof(); }
    /// Throws an Error that names the current line.
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    std::string_view takeLine();
    void refill();

    std::ifstream input_;
    std::string block_, joined_;
    std::string_view rest_;      ///< the whole lines of the block that are still to come
    std::size_t wholeLines_ = 0; ///< their end in the block
    std::size_t lineNumber_ = 0;
};

} // namespace raystage::importer
