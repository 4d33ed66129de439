#pragma once

#include "plugins/bridge/client_scene.h"

namespace raystage::bridge {

/// Applies a client's JSON edits to a copy of its scene. It trusts none of them, and throws at the first bad one.
class BatchReader {
public:
    BatchReader(ClientScene& client, bool startsEmpty, bool clamps, Warnings& warnings);

    void read(const Message& batch);

    const Scene& scene() const { return scene_; }
    std::size_t entityCount() const { return entityCount_; }

private:
    void readEdit(const Message& batch, const Json& edit);
    void add(const Message& given);
    void addInstances(const std::string& key, const Message& given);
    void removeInstances(const std::string& key, std::size_t first);
    /// `sibling` takes the properties that the entity lacks.
    void readProperties(Entity& entity, const Message& given, Entity* sibling = nullptr);
    void readProperty(Entity& entity, const Property& property, const Json& json);
    void warn(const Entity& entity, std::string_view problem);

    const Entity* find(const std::string& key) const;
    const Entity& existing(const Json& id) const;
    Entity blank(const std::string& key, Kind kind);
    /// Puts the entity in the place of whatever has its key.
    void store(const Entity& entity);
    void apply(const Edits& edits);
    void emptyLostSlots();

    ClientScene& client_;
    Scene scene_;
    std::size_t entityCount_;
    bool clamps_, hasLostMaterials_ = false;
    Warnings& warnings_;
    JsonLinks links_;
};

} // namespace raystage::bridge
