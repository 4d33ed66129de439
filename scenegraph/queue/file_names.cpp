#include "scenegraph/queue/file_names.h"

#include "scenegraph/io/files.h"
#include "scenegraph/schema/error.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <set>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// In bytes. File systems take 255, and a file is written under a longer name first.
constexpr std::size_t longestField = 60, longestName = 240;

constexpr std::array fieldKeys{std::pair(std::string_view("{scene}"), &NameFields::scene),
                               std::pair(std::string_view("{camera}"), &NameFields::camera),
                               std::pair(std::string_view("{variant}"), &NameFields::variant),
                               std::pair(std::string_view("{frame}"), &NameFields::frame)};

std::string fileSafe(const std::string& name) {
    // A name that starts with a dot is hidden, and one that starts with a dash is taken for an option.
    static const QRegularExpression unsafe(R"([/\\:*?"<>|\p{C}\p{Zl}\p{Zp}]|^[.-]|\.$)");
    std::string safe = QString::fromStdString(name).trimmed().replace(unsafe, "_").toStdString();
    std::size_t end = std::min(safe.size(), longestField);
    while (end < safe.size() && (safe[end] & 0xc0) == 0x80) // inside a character
        --end;
    return safe.substr(0, end);
}

bool isSeparator(char letter) {
    return letter == '_' || letter == '-' || letter == ' ' || letter == '.';
}

/// For one name, with no slash in it.
std::string fillIn(std::string_view pattern, const NameFields& fields) {
    std::string name;
    while (!pattern.empty()) {
        const auto* field = std::ranges::find_if(fieldKeys, [&](auto key) { return pattern.starts_with(key.first); });
        if (field == fieldKeys.end()) {
            name += pattern.front();
            pattern.remove_prefix(1);
            continue;
        }
        pattern.remove_prefix(field->first.size());
        if (const std::string& text = fields.*field->second; !text.empty())
            name += text;
        else if (!name.empty() && isSeparator(name.back()) && (pattern.empty() || isSeparator(pattern.front())))
            name.pop_back();
        else if (name.empty() && !pattern.empty() && isSeparator(pattern.front()) && pattern.rfind('.') != 0)
            pattern.remove_prefix(1);
    }
    return name;
}

bool goesOnlyDown(const fs::path& path) {
    return path.is_relative() && std::ranges::count(path, fs::path("..")) == 0 &&
           std::ranges::none_of(path.native(), [](unsigned char letter) { return letter < ' ' || letter == 127; });
}

} // namespace

std::vector<std::string> fileSafeNames(const std::vector<std::string>& names, const std::string& fallback) {
    std::vector<std::string> results;
    std::set<std::string> taken;
    std::map<std::string, int> counts;
    for (const std::string& name : names) {
        const std::string safe = fileSafe(name), wanted = safe.empty() ? fallback : safe;
        std::string result = wanted;
        for (int& count = counts[foldedName(wanted)]; !taken.insert(foldedName(result)).second;)
            result = fmt::format("{}_{}", wanted, ++count + 1);
        results.push_back(result);
    }
    return results;
}

bool hasNameFields(std::string_view text) {
    return std::ranges::any_of(fieldKeys, [&](auto key) { return text.find(key.first) != std::string_view::npos; });
}

fs::path expandPattern(const std::string& pattern, const NameFields& fields) {
    fs::path file;
    for (const fs::path& part : fs::path(pattern)) {
        const std::string name = fillIn(part.native(), fields);
        if (name.size() > longestName)
            throw Error("the pattern gives a name of {} bytes, and the limit is {}", name.size(), longestName);
        file /= name;
    }
    if (!goesOnlyDown(file))
        throw Error("the pattern must stay inside the output folder: it cannot start with a slash, or hold \"..\" or "
                    "control characters");
    if (!file.has_extension() || extensionOf(file) != extensionOf(pattern))
        throw Error("the pattern must give a name and an extension, such as {{scene}}.png");
    return file.lexically_normal();
}

bool staysInside(const fs::path& folder, const fs::path& path) {
    fs::path reached = folder;
    std::error_code absent;
    return goesOnlyDown(path) &&
           std::ranges::none_of(path, [&](const fs::path& part) { return fs::is_symlink(reached /= part, absent); });
}

fs::path makeWayFor(const fs::path& folder, const fs::path& file) {
    fs::path whole = folder / file;
    if (!staysInside(folder, file))
        throw Error("{}: cannot be written: a link may lead it out of the output folder", whole.string());
    makeFolder(fs::absolute(whole).parent_path());
    return whole;
}

} // namespace raystage
