#include "plugins/assimp/obj_vertices.h"

#include "plugins/api/limits.h"
#include "plugins/assimp/obj_lines.h"
#include "plugins/assimp/text.h"

#include <fmt/format.h>

namespace raystage::importer {
namespace {

constexpr glm::vec4 unpainted{0};

/// Removes a number from the front of trimmed text. Nothing is removed unless it is a whole word.
std::optional<float> takeNumber(std::string_view& text) {
    double number = 0;
    const char* last = text.data() + text.size();
    const auto [end, failure] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, number);
    if (failure != std::errc() || (end != last && !isBlank(*end) && *end != '#'))
        return std::nullopt;
    text = trimmed({end, last});
    return float(number);
}

glm::vec3 takeVector(std::string_view keyword, std::string_view& rest, int least, const ObjLines& lines) {
    glm::vec3 vector(0);
    int count = 0;
    for (; count < 3 && !rest.empty() && !rest.starts_with('#'); ++count) {
        std::string_view before = rest;
        const std::optional<float> number = takeNumber(rest);
        if (keyword == "v" && !(number && std::isfinite(*number)))
            lines.refuse(fmt::format("\"{}\" is not a finite number", takeWord(before)));
        if (!number)
            takeWord(rest); // exporters write things like -1.#IND for faces with no area
        vector[count] = number.value_or(0);
    }
    if (count < least)
        lines.refuse(fmt::format("a \"{}\" line needs {} numbers", keyword, std::max(least, 2)));
    return vector;
}

void readColor(std::string_view rest, ObjVertices& vertices) {
    const std::optional<float> red = takeNumber(rest), green = takeNumber(rest), blue = takeNumber(rest);
    if (!red || !green || !blue)
        return;
    vertices.colors.resize(vertices.positions.size() - 1, unpainted);
    vertices.colors.emplace_back(*red, *green, *blue, 1);
}

/// They are sRGB, up to 1 or up to 255.
void decodeColors(ObjVertices& vertices) {
    const auto isByte = [](glm::vec4 color) { return std::max({color.r, color.g, color.b}) >= 2; };
    const float white = std::ranges::any_of(vertices.colors, isByte) ? 255 : 1;
    vertices.colors.resize(vertices.positions.size(), unpainted);
    for (glm::vec4& color : vertices.colors)
        color = color == unpainted ? glm::vec4(1) : fromSrgb({glm::vec3(color) / white, 1});
}

} // namespace

ObjVertices readObjVertices(const std::filesystem::path& file) {
    ObjVertices vertices;
    ObjLines lines(file);
    for (std::string_view rest; lines.next(rest);) {
        const std::string_view keyword = rest.starts_with('v') ? takeWord(rest) : "";
        if (keyword == "v") {
            vertices.positions.push_back(takeVector(keyword, rest, 3, lines));
            plugin::vertexLimit.check(vertices.positions.size());
            if (!rest.empty())
                readColor(rest, vertices);
        } else if (keyword == "vn") {
            vertices.normals.push_back(takeVector(keyword, rest, 3, lines));
        } else if (keyword == "vt") {
            vertices.uvs.emplace_back(takeVector(keyword, rest, 1, lines));
        }
    }
    if (!vertices.colors.empty())
        decodeColors(vertices);
    return vertices;
}

} // namespace raystage::importer
