#pragma once

#include "scenegraph/io/scene_file.h"

#include <optional>
#include <stop_token>

namespace raystage {

enum class UpAxis { Automatic, Y, Z };

/// With the defaults, a model stands as it does after Blender's import.
struct ImportOptions {
    std::optional<double> metresPerUnit; ///< none means automatic
    UpAxis up = UpAxis::Automatic;       ///< the axis of the file that points up
    bool grounds = false;                ///< moves the model so that it stands on the origin

    bool operator==(const ImportOptions&) const = default;
};

/// How a model was read. All that the user should act on is among the warnings too.
struct ImportReport {
    /// Where a choice came from: the options, the file's own declaration, or what is usual for its format.
    enum class Reason { Option, File, Format };
    struct Substitution {
        std::string named; ///< as the model has it
        std::filesystem::path used;
    };

    double metresPerUnit = 1;
    Reason unitsReason = Reason::Format;
    std::string upAxis = "Z"; ///< of the file: X, Y or Z, perhaps after a minus
    Reason upAxisReason = Reason::Format;
    std::vector<std::string> foundTextures;        ///< each by ImageSource::name, substitutes included
    std::vector<Substitution> substitutedTextures; ///< found, but not where the model said
    std::vector<std::string> missingTextures;      ///< where they were expected; the materials link there
    std::vector<std::string> dropped;              ///< what was left out or approximated, a sentence each
    std::vector<std::filesystem::path> sideFiles;  ///< such as MTL and .bin, missing ones too; images are not listed
};

/// "option", "file" or "format".
std::string_view nameOf(ImportReport::Reason reason);

struct LoadedInput : LoadedScene {
    std::optional<ImportReport> report; ///< none for a scene file
};

/// The extensions that the installed importers read, in lower case and with their dots.
std::vector<std::string> modelExtensions();

/// Reads a model in a child process. Throws an Error that names the file and the cause, or Cancelled after a stop.
LoadedInput importModel(const std::filesystem::path& file, const std::stop_token& stop = {},
                        const ImportOptions& options = {});

/// Reads a scene file or a model, as its extension says. The options are for a model only.
LoadedInput loadSceneOrModel(const std::filesystem::path& file, const std::stop_token& stop = {},
                             const ImportOptions& options = {});

} // namespace raystage
