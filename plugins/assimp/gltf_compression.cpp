#include "plugins/assimp/gltf_compression.h"

#include "plugins/api/limits.h"
#include "scenegraph/schema/error.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace raystage::importer {
namespace {

/// The library takes these for granted.
bool suitsMeshopt(const std::string& mode, const std::string& filter, std::size_t count, std::size_t stride) {
    if (mode == "TRIANGLES" || mode == "INDICES")
        return (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0) && filter == "NONE";
    if (mode != "ATTRIBUTES" || stride == 0 || stride > 256 || stride % 4 != 0)
        return false;
    return filter == "NONE" || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
           ((filter == "OCTAHEDRAL" || filter == "COLOR") && stride <= 8);
}

} // namespace

std::optional<DracoMesh> decodeDraco(const GltfDocument& document, const Json& primitive) {
    const Json& extension = extensionOf(primitive, "KHR_draco_mesh_compression");
    if (extension.empty())
        return std::nullopt;
    const std::string_view bytes = document.bufferView(extension.at("bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Mesh mesh;
    if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh); !status.ok())
        throw Error("its Draco data is damaged: {}", status.error_msg_string());

    DracoMesh result;
    result.corners.reserve(3 * std::size_t(mesh.num_faces()));
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex point : mesh.face(face))
            result.corners.push_back(point.value());
    for (const auto& [name, id] : extension.at("attributes").items()) {
        const int index = mesh.GetAttributeIdByUniqueId(id);
        if (index < 0)
            throw Error("its Draco data lacks {}", name);
        if (!primitive["attributes"].contains(name))
            continue;
        draco::PointAttribute& attribute = *mesh.attribute(index);
        attribute.set_normalized(document.item("accessors", primitive["attributes"][name]).value("normalized", false));
        Numbers& numbers = result.attributes[name];
        numbers.width = std::clamp<std::size_t>(attribute.num_components(), 1, 4);
        numbers.values.resize(numbers.width * mesh.num_points());
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            attribute.ConvertValue(attribute.mapped_index(point), numbers.width,
                                   &numbers.values[point.value() * numbers.width]);
    }
    return result;
}

const Json& meshoptOf(const Json& object) {
    const Json& ratified = extensionOf(object, "KHR_meshopt_compression");
    return ratified.empty() ? extensionOf(object, "EXT_meshopt_compression") : ratified;
}

std::string decodeMeshopt(const Json& extension, std::string_view packed) {
    const std::map<std::string, void (*)(void*, std::size_t, std::size_t)> filters{
        {"OCTAHEDRAL", meshopt_decodeFilterOct},
        {"QUATERNION", meshopt_decodeFilterQuat},
        {"EXPONENTIAL", meshopt_decodeFilterExp},
        {"COLOR", meshopt_decodeFilterColor}};
    const std::string mode = extension.at("mode"), filter = extension.value("filter", "NONE");
    const std::size_t count = extension.at("count"), stride = extension.at("byteStride");
    plugin::vertexLimit.check(count);
    if (!suitsMeshopt(mode, filter, count, stride))
        throw Error("its meshopt data has the mode {}, the filter {} and a stride of {}, which do not go together",
                    mode, filter, stride);
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const std::map<std::string, Decode> decoders{{"ATTRIBUTES", meshopt_decodeVertexBuffer},
                                                 {"TRIANGLES", meshopt_decodeIndexBuffer},
                                                 {"INDICES", meshopt_decodeIndexSequence}};
    const Decode decode = decoders.at(mode);
    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0)
        throw Error("its meshopt data is damaged");
    if (filters.contains(filter))
        filters.at(filter)(bytes.data(), count, stride);
    return bytes;
}

} // namespace raystage::importer
