#include "plugins/assimp/gltf_document.h"

#include "plugins/api/limits.h"
#include "plugins/assimp/cut_off.h"
#include "plugins/assimp/gltf_compression.h"
#include "plugins/assimp/side_files.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <assimp/Base64.hpp>

#include <cstring>

namespace raystage::importer {
namespace {

constexpr int floatComponents = 5126;

template <class T>
T load(std::string_view bytes, std::size_t offset) {
    T value;
    std::memcpy(&value, &bytes[offset], sizeof(T));
    return value;
}

/// Calls `visit` with a zero of the C++ type that a componentType stands for.
template <class Visit>
void withComponentType(int type, Visit visit) {
    switch (type) {
    case 5120:
        return visit(static_cast<std::int8_t>(0));
    case 5121:
        return visit(static_cast<std::uint8_t>(0));
    case 5122:
        return visit(static_cast<std::int16_t>(0));
    case 5123:
        return visit(static_cast<std::uint16_t>(0));
    case 5125:
        return visit(static_cast<std::uint32_t>(0));
    case floatComponents:
        return visit(static_cast<float>(0));
    default:
        throw Error("an accessor has the unknown component type {}", type);
    }
}

struct Layout {
    int type;
    std::size_t count, width;
    bool normalized = false;
};

/// `place` holds a bufferView and perhaps a byteOffset.
template <class Number>
std::vector<Number> readElements(const GltfDocument& document, const Json& place, const Layout& layout) {
    const std::string_view view = document.bufferView(place.at("bufferView"));
    const auto offset = place.value<std::size_t>("byteOffset", 0);
    std::vector<Number> numbers;
    withComponentType(layout.type, [&]<class Stored>(Stored) {
        const std::size_t size = layout.width * sizeof(Stored);
        const std::size_t stride =
            std::max(size, document.item("bufferViews", place["bufferView"]).value("byteStride", size));
        if (layout.count > 0 && (offset > view.size() || size > view.size() - offset ||
                                 layout.count - 1 > (view.size() - offset - size) / stride))
            throw Error("an accessor reaches past the end of its data");
        numbers.resize(layout.count * layout.width);
        const bool isScaled = layout.normalized && std::is_integral_v<Stored>;
        for (std::size_t element = 0; element < layout.count; ++element) {
            for (std::size_t part = 0; part < layout.width; ++part) {
                const double number = load<Stored>(view, offset + element * stride + part * sizeof(Stored));
                numbers[element * layout.width + part] =
                    isScaled ? std::max(number / std::numeric_limits<Stored>::max(), -1.0) : number;
            }
        }
    });
    return numbers;
}

Layout layoutOf(const Json& accessor) {
    static const std::map<std::string, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const auto width = widths.find(accessor.at("type"));
    if (width == widths.end())
        throw Error("an accessor has the type {}, which does not suit its use", accessor["type"].dump());
    plugin::vertexLimit.check(accessor.at("count"));
    return {accessor.at("componentType"), accessor["count"], width->second, accessor.value("normalized", false)};
}

template <class Number>
std::vector<Number> readAccessor(const GltfDocument& document, const Json& accessor) {
    Layout layout = layoutOf(accessor);
    std::vector<Number> result = accessor.contains("bufferView") ? readElements<Number>(document, accessor, layout)
                                                                 : std::vector<Number>(layout.count * layout.width);
    if (!accessor.contains("sparse"))
        return result;
    const Json& sparse = accessor["sparse"];
    layout.count = sparse.at("count");
    const Json& indices = sparse.at("indices");
    const auto places = readElements<std::uint32_t>(document, indices, {indices.at("componentType"), layout.count, 1});
    const auto values = readElements<Number>(document, sparse.at("values"), layout);
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (places[index] >= result.size() / layout.width)
            throw Error("a sparse accessor reaches past its own end");
        std::copy_n(&values[index * layout.width], layout.width, &result[places[index] * layout.width]);
    }
    return result;
}

Json parse(std::string_view text) {
    text = trimmed(withoutByteOrderMark(text));
    if (!text.starts_with('{'))
        throw Error("it is not a glTF file");
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& failure) {
        if (failure.byte > text.size())
            refuseCutOff();
        throw Error("its JSON is damaged at byte {}", failure.byte);
    }
}

/// Those for materials and textures that are not supported only cost a plainer look, and are reported where used.
bool isKnownExtension(const std::string& name) {
    constexpr std::array starts{"KHR_materials_",
                                "KHR_texture_",
                                "EXT_texture_",
                                "KHR_lights_punctual",
                                "KHR_mesh_quantization",
                                "KHR_node_visibility",
                                "EXT_mesh_gpu_instancing",
                                "KHR_draco_mesh_compression",
                                "EXT_meshopt_compression",
                                "KHR_meshopt_compression"};
    return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

void checkSupport(const Json& json, Report& report) {
    if (const std::string version = memberOf(json, "asset").value("version", "?"); !version.starts_with('2'))
        throw Error("glTF version {} is not supported; export it as glTF 2.0", version);

    for (const Json& required : memberOf(json, "extensionsRequired")) {
        const auto& name = required.get_ref<const std::string&>();
        if (!isKnownExtension(name))
            throw Error("it needs the glTF extension {}, which is not supported; export it without that", name);
    }
    for (const Json& used : memberOf(json, "extensionsUsed"))
        if (!isKnownExtension(used))
            report.note("glTF extensions that are not supported were ignored", used);
}

} // namespace

const Json& memberOf(const Json& object, std::string_view key) {
    static const Json nothing = Json::object();
    const auto found = object.find(key);
    return found == object.end() ? nothing : *found;
}

const Json& extensionOf(const Json& object, std::string_view name) {
    return memberOf(memberOf(object, "extensions"), name);
}

glm::dvec3 vectorOf(const Json& object, const std::string& key, glm::dvec3 usual) {
    const Json& list = memberOf(object, key);
    for (std::size_t axis = 0; axis < std::min<std::size_t>(3, list.size()); ++axis)
        usual[axis] = list.at(axis);
    return usual;
}

std::optional<std::string> bytesOfDataUri(const std::string& uri) {
    if (!uri.starts_with("data:"))
        return std::nullopt;
    const std::vector<std::uint8_t> bytes = Assimp::Base64::Decode(uri.substr(uri.find(',') + 1));
    return std::string(bytes.begin(), bytes.end());
}

std::string pathOfUri(std::string_view uri) {
    std::string path;
    for (std::size_t place = 0; place < uri.size(); ++place) {
        auto byte = static_cast<unsigned char>(uri[place]);
        unsigned char escaped = 0;
        const char* digits = uri.data() + place + 1;
        if (byte == '%' && place + 2 < uri.size() &&
            std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
            byte = escaped;
            place += 2;
        }
        path += static_cast<char>(byte);
    }
    return path;
}

GltfDocument::GltfDocument(Job& job) {
    const std::string_view file = keep(readBytes(job.file));
    json = parse(file.starts_with("glTF") ? splitGlb(file) : file);
    checkSupport(json, job.report);
    loadBuffers(job);
}

std::string_view GltfDocument::keep(std::string bytes) {
    return storage_.emplace_back(std::move(bytes));
}

std::string_view GltfDocument::splitGlb(std::string_view file) {
    constexpr std::size_t fileHeader = 12, chunkHeader = 8;
    if (file.size() < fileHeader + chunkHeader || file.size() < load<std::uint32_t>(file, 8))
        refuseCutOff();
    if (const auto version = load<std::uint32_t>(file, 4); version != 2)
        throw Error("glTF version {} is not supported; export it as glTF 2.0", version);
    const auto takeChunk = [&] {
        const auto length = load<std::uint32_t>(file, 0);
        if (file.size() - chunkHeader < length)
            refuseCutOff();
        const std::string_view chunk = file.substr(chunkHeader, length);
        file.remove_prefix(chunkHeader + chunk.size());
        return chunk;
    };
    file.remove_prefix(fileHeader);
    const std::string_view text = takeChunk();
    // Writers differ on whether a chunk is padded to 4 bytes, and on whether its length counts that padding.
    if (const std::size_t type = file.substr(0, chunkHeader + 3).find(std::string_view("BIN\0", 4), 4);
        type != file.npos) {
        file.remove_prefix(type - 4);
        glbBuffer_ = takeChunk();
    }
    return text;
}

void GltfDocument::loadBuffers(Job& job) {
    for (const Json& buffer : memberOf(json, "buffers")) {
        const std::string uri = buffer.value("uri", "");
        std::string name = "its buffer";
        if (meshoptOf(buffer).value("fallback", false)) {
            buffers_.emplace_back(); // only for readers that cannot decompress
            continue;
        }
        if (uri.empty()) {
            buffers_.push_back(glbBuffer_);
        } else if (std::optional<std::string> bytes = bytesOfDataUri(uri)) {
            buffers_.push_back(keep(std::move(*bytes)));
        } else {
            name += " \"" + pathOfUri(uri) + '"';
            const auto file = findSideFile(pathOfUri(uri), job.folder(), job.report);
            if (!file)
                throw Error("{} is missing", name);
            job.report.noteSideFile(*file);
            buffers_.push_back(keep(readBytes(*file)));
        }
        if (buffers_.back().size() < buffer.at("byteLength").get<std::size_t>())
            throw Error("{} is cut off", name);
    }
}

const Json& GltfDocument::item(const std::string& list, const Json& index) const {
    const Json& items = memberOf(json, list);
    if (!index.is_number_unsigned() || index >= items.size())
        throw Error("it refers to {}[{}], which it does not have", list, index.dump());
    return items.at(index.get<std::size_t>());
}

std::string_view GltfDocument::bufferView(const Json& index) const {
    const Json& view = item("bufferViews", index);
    const Json& packing = meshoptOf(view);
    if (packing.empty())
        return rangeOf(view);
    std::string& unpacked = unpackedViews_[index];
    if (unpacked.empty())
        unpacked = decodeMeshopt(packing, rangeOf(packing));
    return unpacked;
}

std::string_view GltfDocument::rangeOf(const Json& view) const {
    item("buffers", view.at("buffer"));
    const std::string_view buffer = buffers_[view["buffer"]];
    const std::size_t offset = view.value<std::size_t>("byteOffset", 0), length = view.at("byteLength");
    if (offset > buffer.size() || length > buffer.size() - offset)
        throw Error("a buffer view reaches past the end of its buffer");
    return buffer.substr(offset, length);
}

Numbers GltfDocument::numbers(const Json& accessorIndex) const {
    const Json& accessor = item("accessors", accessorIndex);
    return {readAccessor<float>(*this, accessor), layoutOf(accessor).width};
}

std::vector<std::uint32_t> GltfDocument::indices(const Json& accessorIndex) const {
    return readAccessor<std::uint32_t>(*this, item("accessors", accessorIndex));
}

} // namespace raystage::importer
