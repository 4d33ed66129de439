#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// What raystage-plugin sends to the program that started it. A message is its kind followed by its parts, and a part
// is a 64-bit size followed by that many bytes. Some messages are questions, whose answers are parts alone.
namespace raystage {

/// The messages have a pipe of their own, so that nothing a parser prints can corrupt them.
inline constexpr int messageDescriptor = 3, answerDescriptor = 4;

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
    Picture,       ///< floats
    AskOption,     ///< key; the answer is doubles, text
    AskOptions,    ///< nothing; the answer is JSON
    AskScene,      ///< nothing; the answer is JSON
    AskMesh,       ///< ID in decimal; the answer is "found" or nothing, and the arrays of Mesh
    AskImageFile,  ///< name; the answer is bytes
    AskTexels,     ///< name; the answer is 64-bit width, height and linearity, bytes, the problem
    AskPicture,    ///< nothing; the answer is 64-bit width and height, floats
    Done,
};

/// In the order of PluginKind.
inline constexpr std::array entryPoints{"raystage_import", "raystage_export", "raystage_generate", "raystage_command",
                                        "raystage_filter"};

template <class T>
std::string_view bytesOf(const T* items, std::size_t count) {
    return items ? std::string_view(reinterpret_cast<const char*>(items), count * sizeof(T)) : std::string_view();
}

} // namespace raystage
