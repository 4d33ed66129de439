#include "scenegraph/presets/user_library.h"

#include "scenegraph/io/files.h"
#include "scenegraph/io/pack.h"
#include "scenegraph/model/names.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#include <algorithm>

namespace raystage {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view materialFile = "material.raystage";
constexpr std::size_t mostLibraryFiles = 50'000;

/// The digest tells apart the names that differ only in what a file name cannot hold.
std::string folderNameFor(const std::string& name) {
    static const QRegularExpression unsafe("[^A-Za-z0-9]+");
    const QString words = QString::fromStdString(name).replace(unsafe, " ").left(40) + ' ' +
                          QString::fromStdString(digestOfBytes(name)).left(12);
    return words.simplified().replace(' ', '-').toStdString();
}

Preset readUserMaterial(const fs::path& file) {
    const Scene scene = loadScene(file).scene;
    const std::vector<const Entity*> materials = scene.all(Kind::Material);
    if (materials.size() != 1)
        throw Error("{}: it has {} materials, and should have one", file.string(), materials.size());
    Entity material = *materials.front();
    material.id = Id::None;
    return {material.name().empty() ? textOfPath(file.stem()) : material.name(), {}, material, false, file};
}

FoundPresets collect(const fs::path& folder, int depth,
                     const std::function<std::optional<Preset>(const fs::path&)>& read) {
    FoundPresets found;
    const auto attempt = [&](const auto& step) {
        try {
            step();
        } catch (const Error& error) {
            found.warnings.push_back(fmt::format("left out of the library: {}", error.what()));
        }
    };
    std::vector<fs::path> files;
    attempt([&] { files = filesUnder(folder, depth, mostLibraryFiles); });
    for (const fs::path& file : files)
        attempt([&] {
            if (std::optional<Preset> preset = read(file))
                found.presets.push_back(std::move(*preset));
        });
    std::ranges::stable_sort(found.presets, {},
                             [](const Preset& preset) { return QString::fromStdString(preset.name).toLower(); });
    return found;
}

/// Embedded images become files, so that listing the library need not read them.
Warnings writeMaterial(const fs::path& folder, Entity material, const std::stop_token& stop) {
    fs::create_directories(folder / "textures");
    material = withImages(material, [&](const ImageSource& image) {
        if (!image.bytes())
            return image;
        const fs::path file = folder / "textures" / image.name();
        writeAtomically(file, *image.bytes());
        return ImageSource::linked(file);
    });
    material.id = Scene().nextId();
    material.assign(keys::origin, std::nullopt);
    return packScene(applyEdits(Scene(), {Add{material}}).scene, folder / materialFile, stop);
}

QString scratchIn(const fs::path& folder) {
    return QString::fromStdString((folder / ".saving-XXXXXX").string());
}

} // namespace

std::vector<fs::path> filesUnder(const fs::path& folder, int depth, std::size_t most) {
    std::vector<fs::path> files;
    std::error_code failure;
    std::size_t seen = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure);
         !failure && entry != end(entry); entry.increment(failure)) {
        if (++seen > most)
            throw Error("{}: it holds more than {} files", folder.string(), most);
        const bool isHidden = entry->path().filename().native().starts_with('.');
        if (isHidden || entry.depth() == depth)
            entry.disable_recursion_pending();
        if (std::error_code unknown; !isHidden && entry->is_regular_file(unknown))
            files.push_back(entry->path());
    }
    if (failure)
        throw Error("{}: cannot be read: {}", folder.string(), failure.message());
    std::ranges::sort(files);
    return files;
}

FoundPresets userMaterialsIn(const fs::path& folder) {
    if (std::error_code unknown; !fs::exists(folder, unknown))
        return {};
    return collect(folder, 1, [](const fs::path& file) {
        return isSceneFile(file) ? std::optional(readUserMaterial(file)) : std::nullopt;
    });
}

FoundPresets environmentsIn(const fs::path& folder) {
    return collect(folder, 3, [](const fs::path& file) -> std::optional<Preset> {
        if (extensionOf(file) != ".hdr" && extensionOf(file) != ".exr")
            return std::nullopt;
        Entity world(Kind::World);
        world.set(keys::world::environment, EnvironmentKind::Image).set(keys::world::image, ImageSource::linked(file));
        return Preset{
            QString::fromStdString(file.stem().string()).replace('_', ' ').toStdString(), {}, world, false, file};
    });
}

Warnings saveUserMaterial(const fs::path& folder, const Entity& material, Namesake namesake,
                          const std::stop_token& stop) {
    const std::string wanted = material.name().empty() ? "Material" : material.name();
    const auto isTaken = [&](const std::string& name) {
        std::error_code unknown;
        return fs::exists(folder / folderNameFor(name), unknown);
    };
    if (namesake == Namesake::Refuse && isTaken(wanted))
        throw NameTaken("the library already has a material called \"{}\"", wanted);
    const std::string name = namesake == Namesake::KeepBoth ? firstFreeName(wanted, isTaken) : wanted;

    return concerning(fmt::format("\"{}\" cannot be saved in {}", name, folder.string()), [&] {
        fs::create_directories(folder);
        // Both lie as deep as the final place, so that the relative path of a missing image stays right.
        const QTemporaryDir fresh(scratchIn(folder)), old(scratchIn(folder));
        if (!fresh.isValid() || !old.isValid())
            throw Error("{}", (fresh.isValid() ? old : fresh).errorString().toStdString());
        const fs::path written = fresh.path().toStdString(), place = folder / folderNameFor(name);
        Warnings warnings = writeMaterial(written, Entity(material).set(keys::name, name), stop);
        const bool replaces = namesake == Namesake::Replace && isTaken(name);
        if (replaces)
            fs::rename(place, old.path().toStdString());
        try {
            fs::rename(written, place);
        } catch (const fs::filesystem_error&) {
            if (replaces)
                fs::rename(old.path().toStdString(), place);
            throw;
        }
        return warnings;
    });
}

void removeUserMaterial(const fs::path& folder, const fs::path& file) {
    const bool hasOwnFolder = file.filename() == materialFile && file.parent_path().parent_path() == folder;
    std::error_code failure;
    fs::remove_all(hasOwnFolder ? file.parent_path() : file, failure);
    if (failure)
        throw Error("{}: cannot be removed: {}", file.string(), failure.message());
}

} // namespace raystage
