#include "plugins/exporters/glb_file.h"

namespace raystage {
namespace {

std::string word(std::uint32_t number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

void pad(std::string& bytes, char filler) {
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

} // namespace

std::size_t GlbFile::add(const std::string& list, nlohmann::json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
}

std::size_t GlbFile::addOnce(const std::string& list, const nlohmann::json& item) {
    const auto [entry, isNew] = known_.try_emplace(list + item.dump());
    if (isNew)
        entry->second = add(list, item);
    return entry->second;
}

std::size_t GlbFile::addBytes(std::string_view bytes, int target) {
    nlohmann::json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (target != 0)
        view["target"] = target;
    buffer_ += bytes;
    pad(buffer_, '\0');
    return add("bufferViews", view);
}

std::size_t GlbFile::addImage(const ImageSource& image) {
    const auto [entry, isNew] = images_.try_emplace(image.name());
    if (isNew)
        entry->second = add("images", {{"bufferView", addBytes(*image.bytes())},
                                       {"mimeType", image.name().ends_with("png") ? "image/png" : "image/jpeg"}});
    return entry->second;
}

nlohmann::json& GlbFile::extension(nlohmann::json& object, const std::string& name) {
    addOnce("extensionsUsed", name);
    return object["extensions"][name];
}

std::string GlbFile::bytes() {
    constexpr std::size_t headers = 28, largest = std::numeric_limits<std::uint32_t>::max();
    json["buffers"][0]["byteLength"] = buffer_.size();
    std::string text = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    pad(text, ' ');
    const std::size_t size = headers + text.size() + buffer_.size();
    if (size > largest)
        throw Error("a GLB file holds at most 4 GiB, and this scene needs {:.1f}; export it as OBJ", size / 0x1p30);
    return "glTF" + word(2) + word(size) + word(text.size()) + "JSON" + text + word(buffer_.size()) +
           std::string("BIN\0", 4) + buffer_;
}

} // namespace raystage
