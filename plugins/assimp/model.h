#pragma once

#include "plugins/assimp/material.h"
#include "plugins/assimp/part.h"

#include <assimp/scene.h>

#include <memory>

namespace raystage::importer {

/// A camera or a light.
struct Device {
    Json properties;           ///< as in an edit; an orthographic size is in the file's units
    glm::dmat3 orientation{1}; ///< from Raystage's way of facing, down -Z with Y up, to its node's axes
};

inline constexpr int noParent = -1;

struct Node {
    std::string name;
    int parent = noParent;
    glm::dmat4 local{1};
    glm::dmat4 geometric{1}; ///< moves its own faces but not its children
    bool visible = true;
    std::vector<Part> parts;
    std::vector<Device> devices;
};

/// What a file holds, still in its own units and axes.
struct Model {
    std::shared_ptr<const aiScene> source; ///< owns the parts' meshes
    glm::dmat3 toRaystage{1};              ///< to metres with Z up
    std::vector<Node> nodes;               ///< each one before its children
    std::vector<Material> materials;
};

/// What every reader works with.
struct Job {
    Job(const plugin::Host& host, std::filesystem::path model) : file(std::move(model)), images(host, report) {}

    std::filesystem::path folder() const { return file.parent_path(); }

    std::filesystem::path file;
    Report report;
    Images images;
};

inline constexpr glm::dmat3 yUpToZUp{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};

Model readFbx(Job& job);
Model readGltf(Job& job);
Model readObj(Job& job);
Model readCollada(Job& job);
Model readPly(Job& job);
Model readStl(Job& job);

/// Gives the host the model's meshes, materials and nodes.
void sendModel(const Model& model, Job& job, const plugin::Host& host);

} // namespace raystage::importer
