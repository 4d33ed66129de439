#include "plugins/assimp/images.h"

#include "plugins/assimp/side_files.h"
#include "plugins/assimp/text.h"

#include <fstream>

namespace raystage::importer {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t pngColorTypeOffset = 25;

bool isPngWithAlpha(std::string_view head) {
    return head.size() > pngColorTypeOffset && head.starts_with("\x89PNG") && (head[pngColorTypeOffset] & 4) != 0;
}

std::string headOf(const fs::path& file) {
    std::string head(pngColorTypeOffset + 1, '\0');
    std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    return head;
}

} // namespace

Image Images::link(const std::string& name, std::initializer_list<fs::path> folders) {
    std::optional<fs::path> found;
    for (const fs::path& folder : folders)
        if (!found)
            found = findSideFile(name, folder, report_);
    const fs::path file = found.value_or(expectedPlaceOf(name, *folders.begin()));
    const auto [entry, isNew] = known_.try_emplace("file " + file.lexically_normal().string());
    if (isNew) {
        entry->second = Image{std::to_string(known_.size()), name, found && isPngWithAlpha(headOf(file))};
        host_.addLinkedImage(entry->second.handle, file);
    }
    return entry->second;
}

Image Images::embed(const std::string& key, const std::string& name, std::string_view bytes,
                    const std::string& extension) {
    const auto [entry, isNew] = known_.try_emplace("embedded " + key);
    if (isNew) {
        entry->second = Image{std::to_string(known_.size()), name, isPngWithAlpha(bytes)};
        host_.addEmbeddedImage(entry->second.handle, bytes, lowered(extension));
    }
    return entry->second;
}

} // namespace raystage::importer
