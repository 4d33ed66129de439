#include "plugins/host/scene_assembler.h"

#include "plugins/api/limits.h"
#include "plugins/host/relief.h"
#include "scenegraph/model/transform.h"

#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <ranges>

namespace raystage {
namespace {

template <class Asset>
const Asset& assetNamed(const std::map<std::string, Asset>& assets, const std::string& name, std::string_view what) {
    const auto found = assets.find(name);
    if (found == assets.end())
        throw Error("no {} called \"{}\" has been added", what, name);
    return found->second;
}

Id idFromJson(const Json& id) {
    if (!id.is_number_unsigned() || id != id.get<std::uint32_t>())
        throw Error("{} is not an ID", id.dump());
    return Id{id.get<std::uint32_t>()};
}

glm::dmat4 matrixFromJson(const Json& json) {
    if (!json.is_array() || json.size() != 16 || !std::ranges::all_of(json, &Json::is_number))
        throw Error("matrix must be 16 finite numbers");
    return glm::make_mat4(json.get<std::vector<double>>().data());
}

} // namespace

SceneAssembler SceneAssembler::changing(const Scene& scene) {
    SceneAssembler assembler{std::filesystem::path()};
    assembler.scene_ = scene;
    assembler.keepsEdits_ = true;
    return assembler;
}

void SceneAssembler::addMesh(const std::string& name, MeshData data) {
    const auto areFinite = [](const auto& vectors) {
        return std::ranges::none_of(vectors, [](auto vector) { return any(isnan(vector)) || any(isinf(vector)); });
    };
    if (!areFinite(data.normals) || !areFinite(data.uvs) || !areFinite(data.secondUvs) || !areFinite(data.colors))
        throw Error("a mesh has a normal, a UV or a colour that is not a finite number");
    plugin::triangleLimit.check(triangleCount_ += data.triangles.size());
    meshes_[name] = Mesh(std::move(data));
}

void SceneAssembler::addImage(const std::string& name, ImageSource image) {
    images_[name] = std::move(image);
}

void SceneAssembler::warn(const std::string& message) {
    warnings_.push_back(message);
}

void SceneAssembler::describeSpace(const std::vector<double>& toRaystage, bool isDeclared) {
    if (toRaystage.size() != 9 || !std::isnormal(determinant(glm::make_mat3(toRaystage.data()))))
        throw Error("its units and axes make no sense");
    space_ = {glm::make_mat3(toRaystage.data()), isDeclared};
}

void SceneAssembler::noteSideFile(const std::filesystem::path& file) {
    sideFiles_.insert(file.lexically_normal());
}

void SceneAssembler::noteSubstitute(const std::string& named, const std::filesystem::path& used) {
    substitutes_[named] = used;
}

void SceneAssembler::applyJsonEdits(std::string_view json) {
    const Scene before = scene_;
    concerning("the plugin made an edit that is not valid", [&] {
        const Json list = parseJson(json);
        if (!list.is_array())
            throw Error("edits must be a list");
        for (const Json& edit : list) {
            Edits edits = editsOf(edit);
            scene_ = applyEdits(scene_, edits).scene;
            if (keepsEdits_)
                append(edits_, std::move(edits));
        }
    });
    for (const auto& [old, entity] : scene_.differencesFrom(before))
        if (entity && entity->info().isNode())
            checkLimits(*entity);
}

void SceneAssembler::checkLimits(const Entity& added) {
    std::size_t depth = 0;
    const Entity* node = &added;
    for (; node && !depths_.contains(node->id); node = scene_.find(node->parent))
        ++depth;
    plugin::nestingLimit.check(depths_[added.id] = depth + (node ? depths_[node->id] : 0));
    plugin::objectLimit.check(depths_.size());
}

Edits SceneAssembler::editsOf(const Json& edit) {
    const bool isAdd = edit.contains("add"), isRemove = edit.contains("remove");
    if (edit.size() != 1 || !(isAdd || isRemove || edit.contains("set")) || !edit.front().contains("id"))
        throw Error(R"(an edit must be an "add", a "set" or a "remove" of an object with an "id")");
    Json object = edit.front();
    const Json id = object["id"];
    if (isRemove)
        return {Remove{existing(id)}};
    object.erase("id");
    if (isAdd) {
        const bool isMaterial = object.contains("type") && object["type"] == "material";
        const Kind kind = isMaterial ? Kind::Material : nodeKindFromJson(object);
        object.erase("type");
        return {Add{read(Entity(kind, idFromJson(id)), object)}};
    }
    const Entity& before = scene_.at(existing(id));
    return editsBetween(before, read(before, object));
}

Entity SceneAssembler::read(Entity entity, const Json& properties) {
    const JsonLinks links{[&](const std::string& name) { return assetNamed(meshes_, name, "mesh"); },
                          [&](const std::string& name, bool) { return assetNamed(images_, name, "image"); },
                          [&](const Json& id, std::optional<Kind>) { return existing(id); }};
    Json rest = properties;
    rest.erase("world_matrix"); // so that a node can be added as it was described
    if (rest.erase("matrix") != 0)
        setLocalMatrix(entity, matrixFromJson(properties["matrix"]));
    if (entity.kind == Kind::Material && rest.erase("relief_strength") != 0)
        reliefStrengths_[entity.id] = properties["relief_strength"].get<double>();
    readEntity(entity, rest, links, warnings_);
    return entity;
}

Id SceneAssembler::existing(const Json& id) const {
    if (!scene_.find(idFromJson(id)))
        throw Error("nothing with the ID {} has been added", id.dump());
    return idFromJson(id);
}

void SceneAssembler::reportFiles(LoadedInput& result, ImportReport& report) const {
    const auto shortened = [&](const std::filesystem::path& file) {
        std::error_code unknown;
        return std::filesystem::proximate(file, folder_, unknown).string();
    };
    std::set<std::string> listed;
    for (const auto& [name, image] : images_) {
        if (!listed.insert(image.name()).second)
            continue;
        std::error_code unknown;
        const bool isFound = image.bytes() || std::filesystem::is_regular_file(image.name(), unknown);
        (isFound ? report.foundTextures : report.missingTextures).push_back(image.name());
        if (!isFound)
            result.warnings.push_back(fmt::format("the image \"{}\" is missing", shortened(image.name())));
    }
    for (const auto& [named, used] : substitutes_) {
        result.warnings.push_back(fmt::format(R"("{}" is not there; "{}" is used instead)", named, shortened(used)));
        if (listed.contains(ImageSource::linked(used).name()))
            report.substitutedTextures.push_back({named, ImageSource::linked(used).name()});
    }
    report.sideFiles.assign(sideFiles_.begin(), sideFiles_.end());
}

LoadedInput SceneAssembler::finish(const ImportOptions& options, const std::stop_token& stop) const {
    const auto hasSurface = [](const Entity* entity) {
        return entity->kind == Kind::Mesh ? !entity->get(keys::shape::mesh)->triangles.empty()
                                          : entity->info().family == Family::Shape;
    };
    if (std::ranges::none_of(scene_.all(), hasSurface)) {
        // What was left out is the likely reason.
        const std::string detail = fmt::to_string(fmt::join(warnings_ | std::views::take(3), "; "));
        throw Error("it holds no geometry: {}", detail.empty() ? "there are no faces in it" : detail);
    }

    ImportReport report;
    LoadedInput result{{withReliefSettled(placed(scene_, space_, options, report), reliefStrengths_, stop)}};
    std::set<std::string> said;
    std::ranges::copy_if(warnings_, std::back_inserter(report.dropped),
                         [&](const std::string& warning) { return said.insert(warning).second; });
    result.warnings = report.dropped;
    reportFiles(result, report);
    result.report = std::move(report);
    return result;
}

} // namespace raystage
