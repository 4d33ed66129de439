#pragma once

#include <cstdint>

// What raystage-import sends to the program that started it. A message is its kind followed by its parts, and a part
// is a 64-bit size followed by that many bytes.
namespace raystage {

/// The messages have a pipe of their own, so that nothing a parser prints can corrupt them.
inline constexpr int messageDescriptor = 3;

enum class Message : std::uint32_t {
    Mesh = 1,      ///< name, positions, normals, UVs, triangles, slot ends, second UVs, colours
    EmbeddedImage, ///< name, bytes, extension
    LinkedImage,   ///< name, path
    Edits,         ///< JSON
    Warning,       ///< text
    Failure,       ///< text
    Space,         ///< "declared" or nothing, 9 doubles
    SideFile,      ///< path
    Substitute,    ///< name, path
    Done,
};

} // namespace raystage
