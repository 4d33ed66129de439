#include "plugins/assimp/fbx_outline.h"

#include <algorithm>

namespace raystage::importer {
namespace {

/// A property's record holds its name, two type names and its flags before the value.
constexpr std::size_t firstValue = 4;

const FbxRecord* propertyIn(const FbxRecord& holder, std::string_view key) {
    const std::vector<FbxRecord>& properties = holder["Properties70"].children;
    const auto found = std::ranges::find(properties, key, [](const FbxRecord& entry) { return entry.value().text; });
    return found == properties.end() ? nullptr : &*found;
}

/// Binary files write "Name\0\1Type", and ASCII files "Type::Name".
std::string nameIn(std::string_view label, bool isBinary) {
    if (isBinary)
        return std::string(label.substr(0, label.find('\0')));
    const std::size_t colons = label.find("::");
    return std::string(colons == label.npos ? label : label.substr(colons + 2));
}

} // namespace

const FbxRecord* FbxObject::property(std::string_view key) const {
    const FbxRecord* own = propertyIn(*record, key);
    return own ? own : propertyIn(*defaults, key);
}

bool FbxObject::sets(std::string_view key) const {
    return propertyIn(*record, key) != nullptr;
}

double FbxObject::number(std::string_view key, double usual) const {
    const FbxRecord* found = property(key);
    return found && found->values.size() > firstValue ? found->values[firstValue].number : usual;
}

glm::dvec3 FbxObject::vector(std::string_view key, glm::dvec3 usual) const {
    const FbxRecord* found = property(key);
    if (!found || found->values.size() < firstValue + 3)
        return usual;
    return {found->values[firstValue].number, found->values[firstValue + 1].number,
            found->values[firstValue + 2].number};
}

std::string_view FbxObject::text(std::string_view key) const {
    const FbxRecord* found = property(key);
    return found ? found->value(firstValue).text : std::string_view();
}

std::vector<const FbxObject*> FbxObject::all(std::string_view type) const {
    std::vector<const FbxObject*> found;
    for (const Source& source : sources)
        if (source.property.empty() && source.object->record->name == type)
            found.push_back(source.object);
    return found;
}

FbxOutline::FbxOutline(std::string_view bytes)
    : isBinary_(isBinaryFbx(bytes)), top_(parseFbxRecords(bytes)), settings_{&top_["GlobalSettings"], &top_} {
    objects_[0] = {&top_, &top_};
    for (const FbxRecord& record : top_["Objects"].children)
        objects_.emplace(
            record.value().integer,
            FbxObject{&record, &templateFor(record), nameIn(record.value(1).text, isBinary_), record.value(2).text});
    for (const FbxRecord& connection : top_["Connections"].children) {
        const auto from = objects_.find(connection.value(1).integer), to = objects_.find(connection.value(2).integer);
        if (from != objects_.end() && to != objects_.end() && connection.value().text.starts_with('O'))
            to->second.sources.push_back({&from->second, connection.value(3).text});
    }
}

const FbxRecord& FbxOutline::templateFor(const FbxRecord& object) const {
    for (const FbxRecord& type : top_["Definitions"].children) {
        // Cameras and lights are both node attributes, and a file has a template for only one of them.
        const FbxRecord& defaults = type["PropertyTemplate"];
        if (type.value().text == object.name &&
            (object.name != "NodeAttribute" || defaults.value().text.ends_with(object.value(2).text)))
            return defaults;
    }
    return top_; // which has no properties
}

std::vector<const FbxObject*> FbxOutline::all(std::string_view type) const {
    std::vector<const FbxObject*> found;
    for (const auto& [id, object] : objects_)
        if (object.record->name == type)
            found.push_back(&object);
    return found;
}

bool FbxOutline::isFromBlender() const {
    return top_["FBXHeaderExtension"]["Creator"].value().text.starts_with("Blender");
}

} // namespace raystage::importer
