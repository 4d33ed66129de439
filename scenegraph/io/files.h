#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Each function throws an Error that names the file and the cause.
namespace raystage {

/// Throws unless this is a readable file with something in it.
void checkReadable(const std::filesystem::path& file);

/// A larger file is refused before any of it is read.
std::string readFile(const std::filesystem::path& file, std::uint64_t mostBytes = UINT64_MAX);

/// Tries what `writeAtomically` will need, so that a long job can fail before it starts. Leaves nothing behind.
void checkWritable(const std::filesystem::path& file);

/// Afterwards the file holds all of the bytes, or else what it held before.
void writeAtomically(const std::filesystem::path& file, std::string_view bytes);

/// With the folders above it, if it is not there.
void makeFolder(const std::filesystem::path& folder);

/// A path as UTF-8 text, which JSON needs. One that is not is written as "file:" and percent-encoded.
std::string textOfPath(const std::filesystem::path& file);
std::filesystem::path pathOfText(const std::string& text);

/// Equal for names that differ only in capitals or in how accents are encoded, as a Mac's and Windows's may.
std::string foldedName(const std::string& name);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

/// Where this installation keeps its kernels, plugins and helper programs.
std::filesystem::path moduleFolder();

} // namespace raystage
