#include "plugins/api/limits.h"
#include "plugins/assimp/assimp_scene.h"
#include "plugins/assimp/cut_off.h"
#include "plugins/assimp/side_files.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

namespace raystage::importer {
namespace {

struct Field {
    std::size_t countSize; ///< in bytes; 0 unless it is a list
    std::size_t itemSize;
};

struct Element {
    std::size_t count;
    std::vector<Field> fields;
};

struct Header {
    std::string_view format, textureFile;
    std::vector<Element> elements;
    bool hasUvsByFace = false;
};

std::size_t sizeOfType(std::string_view type) {
    if (type.ends_with("char") || type.ends_with("8"))
        return 1;
    if (type.ends_with("short") || type.ends_with("16"))
        return 2;
    return type == "double" || type.ends_with("64") ? 8 : 4;
}

Header takeHeader(std::string_view& bytes) {
    if (lowered(takeLine(bytes)) != "ply")
        throw Error("it is not a PLY file");
    Header header;
    while (!bytes.empty()) {
        std::string_view line = takeLine(bytes);
        const std::string_view keyword = takeWord(line), first = takeWord(line);
        if (keyword == "end_header")
            return header;
        if (keyword == "format") {
            header.format = first;
        } else if (keyword == "comment" && first == "TextureFile") {
            header.textureFile = line;
        } else if (keyword == "element") {
            header.elements.push_back({numberIn<std::size_t>(line).value_or(0)});
            (first == "face" ? plugin::triangleLimit : plugin::vertexLimit).check(header.elements.back().count);
        } else if (keyword == "property" && !header.elements.empty()) {
            const std::size_t countSize = first == "list" ? sizeOfType(takeWord(line)) : 0;
            header.elements.back().fields.push_back({countSize, sizeOfType(countSize ? takeWord(line) : first)});
            header.hasUvsByFace |= countSize > 0 && line == "texcoord";
        }
    }
    refuseCutOff();
}

/// Removes one number from the front of the data, and returns it if it is a whole one.
std::size_t takeNumber(std::string_view& data, std::size_t size, const Header& header) {
    const bool isText = header.format == "ascii";
    if (data.size() < (isText ? 1 : size))
        refuseCutOff();
    if (isText)
        return numberIn<std::size_t>(takeWord(data)).value_or(0);
    std::size_t number = 0;
    for (std::size_t byte = 0; byte < size; ++byte)
        number = number << 8 | std::uint8_t(data[header.format.ends_with("big_endian") ? byte : size - 1 - byte]);
    data.remove_prefix(size);
    return number;
}

/// Assimp makes up what a file that is cut off lacks.
void checkWhole(std::string_view data, const Header& header) {
    if (header.format == "ascii")
        data = trimmed(data);
    for (const Element& element : header.elements)
        for (std::size_t row = 0; row < element.count && !element.fields.empty(); ++row)
            for (const Field& field : element.fields)
                for (std::size_t left = field.countSize ? takeNumber(data, field.countSize, header) : 1; left > 0;
                     --left)
                    takeNumber(data, field.itemSize, header);
}

} // namespace

Model readPly(Job& job) {
    const std::string file = readBytes(job.file);
    const std::string_view bytes = withoutByteOrderMark(file);
    std::string_view data = bytes;
    const Header header = takeHeader(data);
    checkWhole(data, header);

    Model model{.nodes = {soleNodeOf(*parseWithAssimp(bytes, "ply", job.report), smoothByAngle, job.report)}};
    if (header.hasUvsByFace)
        job.report.note("PLY faces that share a vertex also share its UV, so the seams of a texture may show");
    if (header.textureFile.empty())
        return model;
    Material& material = model.materials.emplace_back(job.file.stem(), job.report);
    material.setColor(glm::dvec3(1));
    material.setMap("base_color", {job.images.link(std::string(header.textureFile), {job.folder()})});
    for (Part& part : model.nodes[0].parts)
        part.materials = {0};
    return model;
}

} // namespace raystage::importer
