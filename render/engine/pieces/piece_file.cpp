#include "render/engine/pieces/piece_file.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view signature = "Raystage piece 1\n";
constexpr std::size_t digestLength = 32;
constexpr std::array kindFlags{&FilmKind::showsEnvironment, &FilmKind::hasSoftShadows, &FilmKind::hasGround,
                               &FilmKind::groundMirrors,    &FilmKind::hasGuides,      &FilmKind::keepsPasses};

/// In the order in which the file holds them, with the values that each has for a pixel.
void forEachArray(auto& result, std::size_t layers, bool hasBackdrop, auto visit) {
    visit(result.negative.samples, 1);
    visit(result.negative.sums, layers);
    visit(result.picture.backdrop, hasBackdrop);
    for (auto& pass : result.picture.passes)
        visit(pass.values, pass.channels.size());
}

Json headerOf(const Piece& piece) {
    const auto& [label, result, images] = piece;
    const auto& [region, samples] = label.portion;
    Json header{{"version", RAYSTAGE_VERSION},
                {"picture", label.picture},
                {"settings", entityToJson(label.settings, {})},
                {"region", {region.start.x, region.start.y, region.end.x, region.end.y}},
                {"share", {samples.number, samples.count}},
                {"samples", result.samples},
                {"seconds", result.seconds},
                {"warnings", result.warnings},
                {"layers", result.negative.sums.size() / result.negative.samples.size()},
                {"backdrop", !result.picture.backdrop.empty()},
                {"passes", Json::array()},
                {"notes", result.picture.passNotes}};
    for (const fs::path& image : images)
        header["images"].push_back(textOfPath(image));
    for (const auto flag : kindFlags)
        header["film"].push_back(result.negative.kind.*flag);
    for (const Pass& pass : result.picture.passes)
        header["passes"].push_back(Json::array({pass.name, pass.channels}));
    return header;
}

PieceLabel labelIn(const Json& header) {
    if (const std::string version = header.at("version"); version != RAYSTAGE_VERSION)
        throw Error("it was rendered by Raystage {}, and this is {}", version, RAYSTAGE_VERSION);
    const auto corners = header.at("region").get<std::array<int, 4>>();
    const auto share = header.at("share").get<std::array<int, 2>>();
    PieceLabel label{.picture = header.at("picture"),
                     .portion = {{{corners[0], corners[1]}, {corners[2], corners[3]}}, {share[0], share[1]}}};
    Warnings unknownKeys;
    readEntity(label.settings, header.at("settings"),
               {.entity = [](const Json&, std::optional<Kind>) { return Id::None; }}, unknownKeys);
    if (!contains(regionOf(label.settings), label.portion.region) || share[0] < 1 || share[0] > share[1])
        throw Error("it is damaged: it does not lie inside its picture");
    return label;
}

Piece startIn(const Json& header) {
    Piece piece{labelIn(header)};
    for (const Json& image : header.value("images", Json::array()))
        piece.images.insert(pathOfText(image));
    return piece;
}

RenderResult resultIn(const Json& header, glm::ivec2 size, std::string_view arrays) {
    RenderResult result{.picture = {.width = size.x, .height = size.y, .passNotes = header.at("notes")},
                        .samples = header.at("samples"),
                        .seconds = header.at("seconds"),
                        .warnings = header.at("warnings"),
                        .negative = {.size = size}};
    for (std::size_t flag = 0; flag < kindFlags.size(); ++flag)
        result.negative.kind.*kindFlags[flag] = header.at("film").at(flag);
    for (const Json& pass : header.at("passes"))
        result.picture.passes.push_back({pass.at(0), pass.at(1)});
    const std::size_t pixels = std::size_t(size.x) * size.y;
    forEachArray(
        result, header.at("layers"), header.at("backdrop"), [&]<class T>(std::vector<T>& values, std::size_t perPixel) {
            if (perPixel > arrays.size() / sizeof(T) / pixels)
                throw Error("it is cut off");
            values.resize(perPixel * pixels);
            arrays.remove_prefix(arrays.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T)));
        });
    return result;
}

/// Calls read(header, the bytes up to its end).
auto withHeader(const fs::path& file, auto read) {
    checkReadable(file);
    return concerning(file, [&] {
        std::ifstream stream(file, std::ios::binary);
        std::string start(signature.size(), '\0'), line;
        if (!stream.read(start.data(), std::ssize(start)) || start != signature)
            throw Error("this is not a piece; render one with -o NAME{}", pieceExtension);
        if (std::getline(stream, line).eof())
            throw Error("it is cut off");
        try {
            return read(concerning("it is damaged", [&] { return parseJson(line); }), start.size() + line.size() + 1);
        } catch (const Json::exception& failure) {
            throw Error("it is damaged: {}", failure.what());
        }
    });
}

} // namespace

bool isPieceFile(const fs::path& file) {
    return extensionOf(file) == pieceExtension;
}

void writePiece(const Piece& piece, const fs::path& file) {
    const Json header = headerOf(piece);
    std::string bytes = fmt::format("{}{}\n", signature, header.dump(-1, ' ', false, Json::error_handler_t::replace));
    const auto forEachBlock = [&](auto visit) {
        forEachArray(piece.result, 0, false, [&]<class T>(const std::vector<T>& values, std::size_t) {
            visit(std::string_view(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)));
        });
    };
    std::size_t size = bytes.size() + digestLength;
    forEachBlock([&](std::string_view block) { size += block.size(); });
    bytes.reserve(size);
    forEachBlock([&](std::string_view block) { bytes += block; });
    bytes += digestOfBytes(bytes);
    writeAtomically(file, bytes);
}

Piece readPieceStart(const fs::path& file) {
    return withHeader(file, [](const Json& header, std::size_t) { return startIn(header); });
}

Piece readPiece(const fs::path& file) {
    const std::string whole = readFile(file);
    return withHeader(file, [&](const Json& header, std::size_t arraysStart) {
        if (whole.size() < arraysStart + digestLength)
            throw Error("it is cut off");
        const std::string_view bytes(whole.data(), whole.size() - digestLength);
        Piece piece = startIn(header);
        piece.result = resultIn(header, piece.label.portion.region.size(), bytes.substr(arraysStart));
        if (!whole.ends_with(digestOfBytes(bytes)))
            throw Error("it is damaged: its checksum is wrong");
        return piece;
    });
}

std::optional<PieceLabel> labelIfSound(const fs::path& file, bool isStrict) {
    try {
        const Piece piece = readPiece(file);
        return isStrict && !piece.result.warnings.empty() ? std::nullopt : std::optional(piece.label);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace raystage
