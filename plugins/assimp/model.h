#pragma once

#include "plugins/assimp/material.h"
#include "plugins/assimp/polygons.h"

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

/// Which materials take the vertex colours of their meshes. Faces that have no material always do.
enum class Tinted { None, Untextured, All };

/// What a file holds, still in its own units and axes.
struct Model {
    glm::dmat3 toRaystage{1};     ///< to metres with Z up
    bool isSpaceDeclared = false; ///< by the file, rather than usual for its format
    /// The top nodes are converted and all else stays as it is, which undoes what Blender's exporter does.
    bool convertsAtTop = false;
    Tinted tinted = Tinted::None;
    std::vector<Node> nodes; ///< each one before its children
    std::vector<Material> materials;
};

/// What every reader works with.
struct Job {
    Job(const plugin::Host& host, std::filesystem::path model)
        : file(std::move(model)), report(host), images(host, report) {}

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
Model read3ds(Job& job);
Model read3mf(Job& job);
Model readPly(Job& job);
Model readStl(Job& job);

/// For each node, from its own axes to the file's.
std::vector<glm::dmat4> worldMatricesOf(const std::vector<Node>& nodes);

/// Gives the host the model's meshes, materials and nodes.
void sendModel(Model model, Job& job, const plugin::Host& host);

} // namespace raystage::importer
