#include "scenegraph/io/model_record_json.h"

#include "scenegraph/schema/model_record.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystage {
namespace {

ImportedPart::Box boxFromJson(const Json& json) {
    const auto n = json.get<std::array<float, 6>>();
    if (!std::ranges::all_of(n, [](float number) { return std::isfinite(number); }))
        throw Error("a box is too large");
    return {{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}}};
}

Json boxToJson(const ImportedPart::Box& box) {
    return {box[0].x, box[0].y, box[0].z, box[1].x, box[1].y, box[1].z};
}

Id idIfPresent(const Json& id, const JsonLinks& links) {
    try {
        return id.is_null() ? Id::None : links.entity(id, std::nullopt);
    } catch (const Error&) {
        return Id::None; // it was deleted by hand
    }
}

ImportedPart partFromJson(const Json& json, const std::vector<ImportedPart>& earlier, const JsonLinks& links) {
    const auto placeFromJson = [&](const Json& place, bool isMaterial) {
        if (place == ImportedPart::none)
            return ImportedPart::none;
        if (!place.is_number_unsigned() || place.get<std::size_t>() >= earlier.size() ||
            (earlier[place.get<std::size_t>()].kind == Kind::Material) != isMaterial)
            throw Error("a part refers to {}, which is not an earlier part of the right type", place.dump());
        return place.get<int>();
    };
    ImportedPart part{idIfPresent(json.value("id", Json()), links),
                      json.at("type") == "material" ? Kind::Material : nodeKindFromJson(json), json.at("name"),
                      placeFromJson(json.value("parent", Json(ImportedPart::none)), false)};
    for (const Json& place : json.value("materials", Json::array()))
        part.materials.push_back(placeFromJson(place, true));
    if (part.kind == Kind::Mesh) {
        part.ownBox = boxFromJson(json.at("box"));
        part.boxInModel = boxFromJson(json.at("place"));
    }
    for (const auto& [key, fingerprint] : json.at("values").items())
        part.fingerprints[key] = fingerprint.is_number_unsigned() ? fingerprint.get<std::uint64_t>() : 0;
    return part;
}

Json partToJson(const ImportedPart& part, const JsonNames& names) {
    Json json{{"type", infoOf(part.kind).key}, {"name", part.name}};
    if (names.exists(part.id))
        json["id"] = fmt::underlying(part.id);
    if (part.parent != ImportedPart::none)
        json["parent"] = part.parent;
    if (!part.materials.empty())
        json["materials"] = part.materials;
    if (part.kind == Kind::Mesh) {
        json["box"] = boxToJson(part.ownBox);
        json["place"] = boxToJson(part.boxInModel);
    }
    json["values"] = part.fingerprints;
    return json;
}

ModelRecord recordFromJson(const Json& json, const JsonLinks& links) {
    if (json.is_string())
        return {links.file(json)};
    ModelRecord record{.file = links.file(json.at("file")),
                       .isGrounded = json.value("grounded", false),
                       .report = json.value("report", std::vector<std::string>())};
    if (json.contains("metres_per_unit"))
        record.metresPerUnit = json["metres_per_unit"].get<double>();
    record.upAxis = std::ranges::find(ModelRecord::upAxes, json.value("up", "automatic")) - ModelRecord::upAxes.begin();
    if (record.metresPerUnit.value_or(1) <= 0 || record.upAxis == std::ssize(ModelRecord::upAxes))
        throw Error("metres_per_unit must be above 0, and up one of automatic, y, z");
    for (const Json& file : json.value("side_files", Json::array()))
        record.sideFiles.push_back(links.file(file));
    if (json.contains("parts"))
        for (const Json& part : json["parts"])
            record.parts.push_back(partFromJson(part, record.parts, links));
    return record;
}

} // namespace

ModelLink modelLinkFromJson(const Json& json, const JsonLinks& links) {
    if (!links.file)
        throw Error("a source is set only by importing");
    return concerning("source", [&] { return json.is_null() ? ModelLink() : ModelLink(recordFromJson(json, links)); });
}

Json modelLinkToJson(const ModelLink& link, const JsonNames& names) {
    if (link.empty())
        return {};
    Json json{{"file", names.file(link->file)}};
    if (link->metresPerUnit)
        json["metres_per_unit"] = *link->metresPerUnit;
    json["up"] = ModelRecord::upAxes.at(link->upAxis);
    json["grounded"] = link->isGrounded;
    for (const std::filesystem::path& file : link->sideFiles)
        json["side_files"].push_back(names.file(file));
    json["report"] = link->report;
    for (const ImportedPart& part : link->parts)
        json["parts"].push_back(partToJson(part, names));
    return json;
}

} // namespace raystage
