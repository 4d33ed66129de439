#include "scenegraph/io/pack.h"

#include "scenegraph/io/files.h"
#include "scenegraph/io/relink.h"
#include "scenegraph/model/asset_uses.h"

#include <QString>

namespace raystage {
namespace fs = std::filesystem;
namespace {

/// The copy keeps its name, which may say how to read it. Namesakes go into numbered folders.
fs::path copyInto(const fs::path& folder, const fs::path& image) {
    const std::string bytes = readFile(image);
    const std::string name = QString::fromStdString(image.filename()).toStdString(); // only UTF-8 can be written
    for (int number = 1;; ++number) {
        const fs::path copy = (number == 1 ? folder : folder / std::to_string(number)) / name;
        const fs::file_status status = fs::symlink_status(copy);
        if (!fs::exists(status)) {
            makeFolder(copy.parent_path());
            writeAtomically(copy, bytes);
            return copy;
        }
        if (fs::is_regular_file(status) && fs::file_size(copy) == bytes.size() && readFile(copy) == bytes)
            return copy;
    }
}

bool liesIn(const fs::path& folder, const fs::path& file) {
    return !fs::is_symlink(file) && *file.lexically_relative(folder).begin() != "..";
}

} // namespace

Edits gatherImages(const Scene& scene, const fs::path& file, const std::stop_token& stop) {
    const fs::path folder = folderOfScene(file);
    const FileSet missing = missingFilesOf(scene);
    Replacements copies;
    for (const ImageUse& use : imageUsesIn(scene)) {
        const fs::path image = use.image().name();
        if (stop.stop_requested())
            throw Cancelled();
        if (!use.image().isEmbedded() && !missing.contains(image) && !copies.contains(image) && !liesIn(folder, image))
            copies[image] = copyInto(folder / "textures", image);
    }
    return relink(scene, copies);
}

Warnings whatCannotBePacked(const Scene& scene) {
    Warnings warnings;
    for (const fs::path& absent : missingFilesOf(scene))
        warnings.push_back(fmt::format("{} is missing, so it was not packed", absent.string()));
    return warnings;
}

Warnings packScene(const Scene& scene, const fs::path& file, const std::stop_token& stop) {
    makeFolder(fs::absolute(file).parent_path());
    checkWritable(file);
    saveScene(applyEdits(scene, gatherImages(scene, file, stop)).scene, file, stop);
    return whatCannotBePacked(scene);
}

} // namespace raystage
