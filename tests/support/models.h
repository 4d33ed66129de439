#pragma once

#include "tests/support/scratch.h"

#include <string>

namespace raystage {

/// The text of an ASCII FBX 7.4 file, put together from its sections.
struct FbxText {
    std::string settings;    ///< P lines of GlobalSettings; none means centimetres with Y up
    std::string objects;     ///< what Objects holds
    std::string connections; ///< C lines

    /// Adds a model under `parent`, where 0 is the top. `properties` are P lines.
    FbxText& model(int id, const std::string& name, const std::string& type, int parent,
                   const std::string& properties = {});
    /// Gives a model a box with UVs, centred on its origin.
    FbxText& box(int id, int owner, double x, double y, double z);
    FbxText& material(int id, const std::string& name, int owner, const std::string& properties = {});
    /// Joins an object to another one, or to one of its properties.
    FbxText& connect(int from, int to, const std::string& property = {});
    std::string text() const;
};

/// Writes crate.fbx: a 1 m cube named "Crate", centred on the origin, with a material named "Paint".
std::filesystem::path writeFbxModel(const Scratch& scratch);

} // namespace raystage
