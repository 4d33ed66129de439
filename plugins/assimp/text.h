#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

// Small steps through text that do not depend on the locale.
namespace raystage::importer {

inline bool isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0';
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

inline std::string lowered(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    return result;
}

inline std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Removes the first line from `text`, and returns it trimmed.
inline std::string_view takeLine(std::string_view& text) {
    const std::size_t length = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return trimmed(line);
}

/// Removes the first word from trimmed text, and returns it.
inline std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, std::ranges::find_if(text, isBlank) - text.begin());
    text = trimmed(text.substr(word.size()));
    return word;
}

/// Nothing unless the whole word is a number.
template <class Number = double>
std::optional<Number> numberIn(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    Number number{};
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), number);
    return failure == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

} // namespace raystage::importer
