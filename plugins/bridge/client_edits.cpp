#include "plugins/bridge/client_edits.h"

#include "scenegraph/model/transform.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystage::bridge {
namespace {

constexpr std::size_t mostEntities = 4'000'000, mostWarnings = 1000;

template <class Asset>
const Asset& named(const std::unordered_map<std::string, Asset>& assets, const std::string& name, const char* what) {
    const auto found = assets.find(name);
    if (found == assets.end())
        throw Error("no {} called \"{}\" has been sent", what, name);
    return found->second;
}

/// A client's keys have no control characters, so none is the same as this.
std::string instanceKey(const std::string& key, std::size_t number) {
    return fmt::format("{}\t{}", key, number);
}

void checkEntityCount(std::size_t count) {
    if (count > mostEntities)
        throw Error("the scene would have more than {} entities, which is the limit", mostEntities);
}

bool isSettings(const Json& id) {
    return id.is_number_unsigned() && (id == fmt::underlying(Id::Render) || id == fmt::underlying(Id::World));
}

Json clamped(const Property& property, Json json) {
    const auto clamp = [&](Json& item) {
        if (item.is_number())
            item = std::clamp(item.get<double>(), property.minimum, property.maximum);
    };
    if (json.is_array())
        std::ranges::for_each(json, clamp);
    else if (property.type != Type::Choice)
        clamp(json);
    return json;
}

const Property* settable(const Entity* entity, std::string_view key) {
    const Property* property = entity ? entity->info().find(key) : nullptr;
    // Lists other than the material slots are of the editor's own things, such as its render queue.
    const bool isOwn = property == &keys::origin ||
                       (property && property->type == Type::References && property != &keys::shape::materials);
    return isOwn ? nullptr : property;
}

} // namespace

BatchReader::BatchReader(ClientScene& client, bool startsEmpty, bool clamps, Warnings& warnings)
    : client_(client), scene_(startsEmpty ? Scene() : client.scene_),
      entityCount_(startsEmpty ? 0 : client.entityCount_), clamps_(clamps), warnings_(warnings),
      links_{[&](const std::string& name) { return named(client_.meshes_, name, "mesh"); },
             [&](const std::string& name, bool) { return named(client_.images_, name, "image"); },
             [&](const Json& id, std::optional<Kind>) { return existing(id).id; }} {}

void BatchReader::read(const Message& batch) {
    const Json& list = batch["edits"];
    if (!list.is_array())
        throw Error("edits must be a list");
    for (const Json& edit : list) {
        if (!edit.is_object() || edit.size() != 1 || !edit.front().contains("id"))
            throw Error(R"(an edit must be an "add", a "set" or a "remove" of an object with an "id")");
        concerning(edit.front()["id"].dump(), [&] { readEdit(batch, edit); });
    }
    if (hasLostMaterials_)
        emptyLostSlots();
}

void BatchReader::readEdit(const Message& batch, const Json& edit) {
    const Message given = batch.part(edit.front());
    if (edit.contains("add")) {
        add(given);
    } else if (edit.contains("set")) {
        Entity entity = existing(given["id"]);
        readProperties(entity, given);
        store(entity);
    } else if (!edit.contains("remove")) {
        throw Error("there is no edit called \"{}\"", edit.begin().key());
    } else if (const Entity* doomed = find(given.keyText("id"))) {
        apply({Remove{doomed->id}});
    }
}

void BatchReader::add(const Message& given) {
    if (isSettings(given["id"])) {
        const Entity& old = existing(given["id"]);
        Entity settings(old.kind, old.id);
        readProperties(settings, given);
        return store(settings);
    }
    const std::string key = given.keyText("id"), type = given.text("type");
    if (type == "instances")
        return addInstances(key, given);
    removeInstances(key, 0);
    Entity entity = blank(key, type == "material" ? Kind::Material : nodeKindFromJson(given.fields()));
    readProperties(entity, given);
    store(entity);
}

void BatchReader::addInstances(const std::string& key, const Message& given) {
    const std::span<const glm::mat4> matrices = given.buffer<glm::mat4>("matrices");
    checkEntityCount(matrices.size());
    Entity group = blank(key, Kind::Group), instance(Kind::Mesh, Id::None, group.id);
    readProperties(group, given, &instance);
    store(group);
    removeInstances(key, matrices.size());
    for (std::size_t number = 0; number < matrices.size(); ++number) {
        const std::string ownKey = instanceKey(key, number);
        instance.id = client_.idFor(ownKey, Kind::Mesh);
        instance.set(keys::origin, ownKey).set(keys::name, fmt::format("{} {}", group.name(), number + 1));
        setLocalMatrix(instance, matrices[number]);
        store(instance);
    }
}

void BatchReader::removeInstances(const std::string& key, std::size_t first) {
    for (std::size_t number = first; const Entity* instance = find(instanceKey(key, number)); ++number)
        apply({Remove{instance->id}});
}

void BatchReader::readProperties(Entity& entity, const Message& given, Entity* sibling) {
    const bool isNode = entity.info().isNode();
    for (const auto& [key, json] : given.fields().items()) {
        if (const Property* property = settable(&entity, key))
            readProperty(entity, *property, json);
        else if (const Property* shared = settable(sibling, key))
            readProperty(*sibling, *shared, json);
        else if (isNode && key == "parent")
            entity.parent = json.is_null() ? Id::None : existing(json).id;
        else if (isNode && key == "matrix")
            setLocalMatrix(entity, json.is_null() ? glm::dmat4(1) : given.matrix(key));
        else if (key != "id" && key != "type" && !(sibling && key == "matrices"))
            warn(entity, fmt::format("a {} has no property \"{}\"", entity.info().key, key));
    }
}

void BatchReader::readProperty(Entity& entity, const Property& property, const Json& json) {
    if (json.is_null())
        return entity.assign(property, std::nullopt);
    const Json allowed = clamps_ ? clamped(property, json) : json;
    entity.assign(property, valueFromJson(property, allowed, links_));
    if (allowed != json)
        warn(entity, fmt::format("{} must be {}, and was made so", property.key, describeValues(property)));
}

void BatchReader::warn(const Entity& entity, std::string_view problem) {
    const std::string& key = entity.get(keys::origin);
    if (warnings_.size() < mostWarnings)
        warnings_.push_back(fmt::format("{}: {}", key.empty() ? entity.info().key : key, problem));
}

const Entity* BatchReader::find(const std::string& key) const {
    if (const auto known = client_.ids_.find(key); known != client_.ids_.end())
        for (const auto& [kind, id] : known->second)
            if (const Entity* entity = scene_.find(id))
                return entity;
    return nullptr;
}

const Entity& BatchReader::existing(const Json& id) const {
    if (isSettings(id))
        return scene_.at(Id{id.get<std::uint32_t>()});
    if (const Entity* entity = id.is_string() ? find(id.get_ref<const std::string&>()) : nullptr)
        return *entity;
    throw Error("nothing with the key {} has been added", id.dump());
}

Entity BatchReader::blank(const std::string& key, Kind kind) {
    return Entity(kind, client_.idFor(key, kind)).set(keys::origin, key);
}

void BatchReader::store(const Entity& entity) {
    Edits edits;
    if (const Entity* same = scene_.find(entity.id)) {
        if (*same == entity)
            return;
        edits = editsBetween(*same, entity);
    } else if (const Entity* ofOtherKind = find(entity.get(keys::origin))) {
        if (scene_.isInside(entity.parent, ofOtherKind->id))
            throw Error("it cannot be put inside itself");
        edits.emplace_back(Add{entity});
        for (const Id child : scene_.childrenOf(ofOtherKind->id))
            edits.emplace_back(Reparent{child, entity.id});
        edits.emplace_back(Remove{ofOtherKind->id});
    } else {
        edits.emplace_back(Add{entity});
    }
    apply(edits);
}

void BatchReader::apply(const Edits& edits) {
    Change change = applyEdits(scene_, edits);
    scene_ = std::move(change.scene);
    for (const Edit& inverse : change.inverse) {
        entityCount_ += std::holds_alternative<Remove>(inverse);
        if (const auto* removed = std::get_if<Add>(&inverse)) {
            --entityCount_;
            hasLostMaterials_ |= removed->entity.kind == Kind::Material;
        }
    }
    checkEntityCount(entityCount_);
}

/// So that a link sees those nodes change, and can tell their use of a material from one that the user made.
void BatchReader::emptyLostSlots() {
    Edits edits;
    for (const Entity* entity : scene_.all()) {
        std::vector<Id> slots = entity->get(keys::shape::materials);
        std::ranges::replace_if(slots, [&](Id id) { return !scene_.find(id); }, Id::None);
        if (slots != entity->get(keys::shape::materials))
            edits.emplace_back(setTo(entity->id, keys::shape::materials, slots));
    }
    apply(edits);
}

} // namespace raystage::bridge
