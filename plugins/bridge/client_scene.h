#pragma once

#include "plugins/bridge/message.h"

#include <unordered_map>

namespace raystage::bridge {

/// What an `edits` message makes of a client's scene. In both scenes, each entity's `origin` is its key.
struct EditBatch {
    Scene before, after;
    bool isFull = false;
    std::string label, merge;
};

/// The scene as a client has described it, and its named meshes and images. A function that throws changes nothing.
class ClientScene {
public:
    const Scene& scene() const { return scene_; }

    void addMesh(const Message& message, Warnings& warnings);
    void addImage(const Message& message);
    void forget(const Message& message);
    /// The batch takes effect only if `accept` returns.
    void edit(const Message& message, Warnings& warnings, const std::function<void(const EditBatch&)>& accept);

private:
    friend class BatchReader;

    /// A key has one ID for each kind that it has stood for, so that no ID changes its kind, and so that the table
    /// stays true when a batch is refused. The scene has at most one of them.
    using Ids = std::unordered_map<std::string, std::vector<std::pair<Kind, Id>>>;
    Id idFor(const std::string& key, Kind kind);
    void dropUnusedKeys();

    Scene scene_;
    std::size_t entityCount_ = 0;
    Ids ids_;
    Id nextId_ = scene_.nextId();
    std::unordered_map<std::string, Mesh> meshes_;
    std::unordered_map<std::string, ImageSource> images_;
};

} // namespace raystage::bridge
