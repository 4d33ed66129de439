#include "tests/plugins/import_test.h"

#include "tests/plugins/imported.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <glm/trigonometric.hpp>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include <numbers>

namespace raystage {
namespace {

using nlohmann::json;
using namespace keys::material;

/// A node called Sail with one triangle, 2 wide and 3 high, whose positions are accessor 0.
struct Gltf {
    explicit Gltf(const std::string& changes = "{}") {
        accessor(bytesOf<float>({0, 0, 0, 2, 0, 0, 0, 3, 0}), 5126, "VEC3", 3);
        document.merge_patch(json::parse(changes));
    }

    std::size_t view(const std::string& bytes) {
        document["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        document["buffers"][0]["byteLength"] = buffer.size();
        return document["bufferViews"].size() - 1;
    }

    std::size_t accessor(const std::string& bytes, int componentType, const std::string& type, int count) {
        const std::size_t place = view(bytes);
        document["accessors"].push_back(
            {{"bufferView", place}, {"componentType", componentType}, {"type", type}, {"count", count}});
        return document["accessors"].size() - 1;
    }

    json& primitive() { return document["meshes"][0]["primitives"][0]; }

    /// Its chunks are not padded, as some optimisers write them.
    std::string glb() const {
        const std::string text = document.dump();
        return "glTF" + bytesOf({2u, unsigned(28 + text.size() + buffer.size()), unsigned(text.size())}) + "JSON" +
               text + bytesOf({unsigned(buffer.size())}) + std::string("BIN\0", 4) + buffer;
    }

    Imported imported(const Scratch& scratch = Scratch()) const { return {scratch, "model.glb", glb()}; }

    json document = json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"name": "Sail", "mesh": 0}],
                                    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    std::string buffer;
};

} // namespace

void ImportTest::gltfHierarchySlotsAndInstances() {
    Gltf gltf(R"({"scenes": [{"nodes": [0, 3]}], "materials": [{"name": "Front"}, {"name": "Back"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0},
                                   {"attributes": {"POSITION": 0}, "material": 1},
                                   {"attributes": {"POSITION": 0}, "material": 0}]}],
        "nodes": [{"name": "Boat", "translation": [1, 2, 3], "children": [1, 2]}, {"name": "Sail", "mesh": 0},
                  {"name": "Jib", "mesh": 0, "scale": [-1, 1, 1]}, {"name": "Fleet", "mesh": 0},
                  {"name": "In no scene", "mesh": 0}]})");
    const std::size_t places = gltf.accessor(bytesOf<float>({10, 0, 0, 20, 0, 0}), 5126, "VEC3", 2);
    gltf.document["nodes"][3]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = places;
    const Imported model = gltf.imported();
    QCOMPARE(model["Sail"].parent, model["Boat"].id);
    COMPARE_POINT(model.bounds("Sail").max, 3, -3, 5);
    COMPARE_POINT(model.bounds("Jib").min, -1, -3, 2);
    QCOMPARE(&model.meshOf("Sail"), &model.meshOf("Jib"));
    QCOMPARE(model.meshOf("Sail").slotEnds, (std::vector{2u, 3u}));
    QCOMPARE(model.meshOf("Sail").positions.size(), 3u);
    QVERIFY(model.meshOf("Sail").normals.empty());
    QCOMPARE(model.materialOf("Sail", 1).name(), "Back");
    COMPARE_POINT(model.bounds("Fleet").min, 10, 0, 0);
    COMPARE_POINT(model.bounds("Fleet").max, 22, 0, 3);
    QCOMPARE(model.triangles(), 12u);
}

void ImportTest::gltfMaterials() {
    Gltf gltf(R"({"textures": [{"source": 0}, {"source": 1}, {"source": 2}, {"source": 3}],
        "images": [{"mimeType": "image/png"}, {"uri": "data:image/jpeg;base64,cm91Z2g="}, {"uri": "coat%20a.png"},
                   {"uri": "gone.png"}],
        "materials": [{"name": "Cloth", "emissiveFactor": [1, 0.5, 0], "normalTexture": {"index": 3},
            "pbrMetallicRoughness": {"baseColorFactor": [0.216, 0.216, 0.216, 0.75], "roughnessFactor": 0.25,
                                     "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}},
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 20},
                           "KHR_materials_transmission": {"transmissionFactor": 0.5}, "KHR_materials_ior": {"ior": 2},
                           "KHR_materials_iridescence": {"iridescenceTexture": {"index": 2}}}}]})");
    const std::size_t pixels = gltf.view("pixels");
    gltf.document["images"][0]["bufferView"] = pixels;
    gltf.primitive()["material"] = 0;
    const Scratch scratch;
    const ImageSource coat = ImageSource::linked(scratch.write("coat a.png", "coat"));
    const Imported model = gltf.imported(scratch);
    const Entity& cloth = model["Cloth"];
    COMPARE_POINT(cloth.get(baseColor), 0.216);
    QCOMPARE(cloth.get(baseColorMap.image), ImageSource::embedded("pixels", "png"));
    QCOMPARE(cloth.get(roughnessMap.image), ImageSource::embedded("rough", "jpeg"));
    QCOMPARE(cloth.get(roughnessMap.channel), Channel::Green);
    QCOMPARE(cloth.get(metallicMap.channel), Channel::Blue);
    COMPARE_POINT(glm::dvec3(cloth.get(metallic), cloth.get(roughness), cloth.get(transmission)), 1, 0.25, 0.5);
    COMPARE_POINT(cloth.get(emission) * cloth.get(emissionStrength), 20, 10, 0);
    QCOMPARE(cloth.get(ior), 2.0);
    QVERIFY(cloth.get(alpha) == 1 && cloth.get(alphaMap.image).empty());
    QVERIFY(model.warnsOf("KHR_materials_iridescence is not supported") && model.warnsOf("\"gone.png\" is missing"));
    QCOMPARE(std::ranges::count(reportOf(model).foundTextures, coat.name()), 1);

    for (const auto& [mode, cutoff] : {std::pair("BLEND", 0.0), {"MASK", 0.5}}) {
        gltf.document["materials"][0]["alphaMode"] = mode;
        const Entity sheer = gltf.imported(scratch)["Cloth"];
        QCOMPARE(sheer.get(alpha), 0.75);
        QCOMPARE(sheer.get(alphaCutoff), cutoff);
        QCOMPARE(sheer.get(alphaMap.image), sheer.get(baseColorMap.image));
        QCOMPARE(sheer.get(alphaMap.channel), Channel::Alpha);
    }
}

void ImportTest::gltfMaterialExtensions() {
    const auto materialWith = [](const std::string& name, const std::string& block, const std::string& more = {}) {
        Gltf gltf(fmt::format(
            R"({{"materials": [{{"name": "Cloth", "pbrMetallicRoughness": {{"baseColorFactor": [1, 0.5, 0, 1]}},
            "extensions": {{"KHR_materials_{}": {{{}}} {}}}}}]}})",
            name, block, more));
        gltf.primitive()["material"] = 0;
        const Imported model = gltf.imported();
        return model.warnings.empty() ? model["Cloth"] : throw Error("{}", model.warnings.front());
    };
    const Entity lacquer = materialWith("clearcoat", R"("clearcoatFactor": 0.5)");
    QVERIFY(lacquer.get(coat) == 0.5 && lacquer.get(coatRoughness) == 0);
    const Entity velvet = materialWith("sheen", R"("sheenColorFactor": [0.1, 0.2, 0.3], "sheenRoughnessFactor": 0.6)");
    COMPARE_POINT(velvet.get(sheenTint) * velvet.get(sheen), 0.1, 0.2, 0.3);
    QCOMPARE(velvet.get(sheenRoughness), 0.6);
    const Entity satin = materialWith("specular", R"("specularFactor": 0.5, "specularColorFactor": [2, 1, 0])");
    COMPARE_POINT(satin.get(specularTint) * satin.get(specular), 0.5, 0.25, 0);
    COMPARE_POINT(materialWith("anisotropy", R"("anisotropyRotation": 1.5707963)").get(anisotropyRotation), 90);
    QVERIFY(!materialWith("transmission", R"("transmissionFactor": 1)").get(thinWalled));
    const char* noThickness = R"(, "KHR_materials_volume": {"thicknessFactor": 0})";
    QVERIFY(materialWith("transmission", R"("transmissionFactor": 1)", noThickness).get(thinWalled));
    const Entity wine = materialWith("transmission", R"("transmissionFactor": 1)", R"(, "KHR_materials_volume":
        {"thicknessFactor": 1, "attenuationDistance": 0.2, "attenuationColor": [1, 0, 0.5]})");
    QVERIFY(!wine.get(thinWalled) && wine.get(absorptionDistance) == 0.2);
    COMPARE_POINT(wine.get(absorptionColor), 1, 0, 0.5);
    Gltf glossy(R"({"images": [{"uri": "data:image/png;base64,cm91Z2g="}], "textures": [{"source": 0}],
        "materials": [{"name": "Wax", "extensions": {"KHR_materials_pbrSpecularGlossiness":
            {"glossinessFactor": 0.75, "specularGlossinessTexture": {"index": 0}}}}]})");
    glossy.primitive()["material"] = 0;
    const Entity wax = glossy.imported()["Wax"];
    QCOMPARE(wax.get(roughnessMap.channel), Channel::Alpha);
    COMPARE_POINT(wax.get(roughness) * wax.get(roughnessMap.colorA), 0.25);
    COMPARE_POINT(wax.get(roughness) * wax.get(roughnessMap.colorB), 1);
    const Entity unlit = materialWith("unlit", "");
    COMPARE_POINT(unlit.get(emission), 1, 0.5, 0);
    COMPARE_POINT(unlit.get(baseColor) + unlit.get(specular) + unlit.get(metallic), 0);
}

void ImportTest::gltfVertexColorsAndSecondUvs() {
    Gltf gltf(R"({"images": [{"uri": "data:image/png;base64,cm91Z2g="}], "textures": [{"source": 0}],
        "materials": [{"name": "Cloth", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
                       "emissiveTexture": {"index": 0, "texCoord": 1}}]})");
    const std::size_t first = gltf.accessor(bytesOf<float>({0, 0, 1, 0, 0, 1}), 5126, "VEC2", 3);
    const std::size_t second = gltf.accessor(bytesOf<float>({0.5, 0.25, 1, 0, 0, 1}), 5126, "VEC2", 3);
    const std::size_t colors = gltf.accessor(bytesOf<float>({0.5, 0, 0, 0, 1, 0, 0, 0, 1}), 5126, "VEC3", 3);
    gltf.primitive().update(
        {{"material", 0}, {"attributes", {{"TEXCOORD_0", first}, {"TEXCOORD_1", second}, {"COLOR_0", colors}}}}, true);
    const Imported model = gltf.imported();
    QCOMPARE(model.meshOf("Sail").secondUvs.at(0), glm::vec2(0.5, 0.75));
    QCOMPARE(model.meshOf("Sail").colors.at(0), glm::vec4(0.5, 0, 0, 1));
    QCOMPARE(model["Cloth"].get(baseColorMap.coordinates), Coordinates::Uv);
    QCOMPARE(model["Cloth"].get(emissionMap.coordinates), Coordinates::SecondUv);
    QVERIFY(model["Cloth"].get(vertexColors));
}

void ImportTest::gltfCompressedMeshes() {
    // The plain triangle in each file is 2 by 3, so these sizes can only come from decoding.
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {4, 0, 0}, {0, 5, 0}}};
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const int position = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    soup.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    draco::EncoderBuffer encoded;
    QVERIFY(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &encoded).ok());
    Gltf withDraco(R"({"extensionsRequired": ["KHR_draco_mesh_compression"]})");
    const std::size_t view = withDraco.view({encoded.data(), encoded.size()});
    withDraco.primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view},
                                                                         {"attributes", {{"POSITION", 0}}}};
    COMPARE_POINT(withDraco.imported().bounds().max, 4, 0, 5);
    withDraco.document["bufferViews"][view]["byteLength"] = 12;
    VERIFY_CONTAINS(refusalOf("a.glb", withDraco.glb()), "its Draco data is damaged");

    std::array<glm::vec3, 3> filtered{};
    meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, &corners[0].x, meshopt_EncodeExpSeparate);
    std::string packed(meshopt_encodeVertexBufferBound(3, 12), '\0');
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                             filtered.data(), 3, 12));
    Gltf withMeshopt(R"({"extensionsRequired": ["EXT_meshopt_compression"]})");
    const std::size_t place = withMeshopt.view(packed);
    json packing = withMeshopt.document["bufferViews"][place];
    packing.update({{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 3}, {"byteStride", 12}});
    withMeshopt.document["buffers"][1] =
        R"({"byteLength": 36, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})"_json;
    json& positions = withMeshopt.document["bufferViews"][0];
    positions.update({{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", packing}}}});
    COMPARE_POINT(withMeshopt.imported().bounds().max, 4, 0, 5);
    positions["extensions"]["EXT_meshopt_compression"]["byteStride"] = 7;
    VERIFY_CONTAINS(refusalOf("a.glb", withMeshopt.glb()), "do not go together");
}

void ImportTest::gltfTextureTransform() {
    Gltf gltf(R"({"images": [{"uri": "data:image/png;base64,cm91Z2g="}], "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapS": 33071, "wrapT": 33648}],
        "materials": [{"name": "Cloth", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1,
            "extensions": {"KHR_texture_transform": {"offset": [0.1, 0.2], "rotation": 0.5, "scale": [2, 3]}}}}}]})");
    const std::size_t unused = gltf.accessor(bytesOf<float>({0, 0, 0, 0, 0, 0}), 5126, "VEC2", 3);
    const std::size_t used = gltf.accessor(bytesOf<float>({0.3, 0.4, 1, 0, 0, 1}), 5126, "VEC2", 3);
    gltf.primitive()["attributes"].update({{"TEXCOORD_0", unused}, {"TEXCOORD_1", used}});
    gltf.primitive()["material"] = 0;
    const Imported model = gltf.imported();
    const Entity& cloth = model["Cloth"];
    const glm::dvec2 scaled = cloth.get(baseColorMap.scale) * glm::dvec2(model.meshOf("Sail").uvs.at(0));
    const double angle = glm::radians(cloth.get(baseColorMap.rotation)), c = std::cos(angle), s = std::sin(angle);
    const glm::dvec2 found =
        cloth.get(baseColorMap.offset) + glm::dvec2(c * scaled.x - s * scaled.y, s * scaled.x + c * scaled.y);
    // The extension's own formula, in which V points down.
    const double u = 0.1 + std::cos(0.5) * 2 * 0.3 + std::sin(0.5) * 3 * 0.4;
    const double v = 0.2 - std::sin(0.5) * 2 * 0.3 + std::cos(0.5) * 3 * 0.4;
    COMPARE_POINT(glm::dvec3(found, 0), u, 1 - v, 0);
    QCOMPARE(cloth.get(baseColorMap.wrapU), Wrap::Clamp);
    QCOMPARE(cloth.get(baseColorMap.wrapV), Wrap::Mirror);
}

void ImportTest::gltfCamerasAndLights() {
    const Imported model = Gltf(R"({
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.5707963, "aspectRatio": 2, "znear": 1}},
                    {"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2, "znear": 1, "zfar": 2}}],
        "extensions": {"KHR_lights_punctual": {"lights": [
            {"type": "spot", "intensity": 683, "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
            {"type": "directional", "intensity": 1366, "color": [1, 0.5, 0]}]}},
        "nodes": [{"name": "Sail", "mesh": 0, "camera": 0}, {"name": "Eye", "camera": 0, "translation": [0, 1, 5]},
            {"name": "Plan", "camera": 1}, {"name": "Spot", "extensions": {"KHR_lights_punctual": {"light": 0}}},
            {"name": "Sun", "rotation": [-0.70710678, 0, 0, 0.70710678],
             "extensions": {"KHR_lights_punctual": {"light": 1}}}]})")
                               .imported();
    QCOMPARE(model.scene.all(Kind::Camera).size(), 3u);
    COMPARE_POINT(model["Eye"].get(keys::node::position), 0, -5, 1);
    COMPARE_POINT(model["Eye"].get(keys::node::rotation), 90, 0, 0);
    QCOMPARE(model["Eye"].get(keys::camera::sensorFit), SensorFit::Vertical);
    COMPARE_POINT(model["Eye"].get(keys::camera::sensorSize) / model["Eye"].get(keys::camera::focalLength), 2);
    COMPARE_POINT(model["Plan"].get(keys::camera::orthographicSize), 6);
    COMPARE_POINT(model["Spot"].get(keys::light::power), 4 * std::numbers::pi);
    COMPARE_POINT(model["Spot"].get(keys::light::spotAngle), glm::degrees(1.0));
    COMPARE_POINT(model["Spot"].get(keys::light::spotBlend), 0.5);
    COMPARE_POINT(model["Sun"].get(keys::light::color) * model["Sun"].get(keys::light::sunStrength), 2, 1, 0);
    COMPARE_POINT(model.aimOf("Sun"), 0, 0, -1);
}

void ImportTest::gltfQuantizedSparseAndMorphed() {
    Gltf gltf(R"({"extensionsRequired": ["KHR_mesh_quantization"],
                  "nodes": [{"name": "Sail", "mesh": 0}, {"name": "Full", "mesh": 0, "weights": [1]}]})");
    const std::size_t positions =
        gltf.accessor(bytesOf<std::int16_t>({0, 0, 0, 9, -32767, 0, 0, 9, 0, 32767, 0, 9}), 5122, "VEC3", 3);
    gltf.document["accessors"][positions]["normalized"] = true;
    gltf.document["bufferViews"].back()["byteStride"] = 8;
    const std::size_t where = gltf.view(bytesOf({2u})), lift = gltf.view(bytesOf<float>({0, 4, 0}));
    gltf.document["accessors"].push_back(json::parse(fmt::format(
        R"({{"componentType": 5126, "type": "VEC3", "count": 3, "sparse": {{"count": 1,
            "indices": {{"bufferView": {}, "componentType": 5125}}, "values": {{"bufferView": {}}}}}}})",
        where, lift)));
    gltf.primitive()["attributes"]["POSITION"] = positions;
    gltf.primitive()["targets"][0]["POSITION"] = positions + 1;
    gltf.document["meshes"][0]["weights"] = {0.5};
    const Imported model = gltf.imported();
    COMPARE_POINT(model.bounds("Sail").min, -1, 0, 0);
    COMPARE_POINT(model.bounds("Sail").max, 0, 0, 3);
    COMPARE_POINT(model.bounds("Full").max, 0, 0, 5);
}

void ImportTest::gltfSkinIsPosed() {
    // The tip follows both joints by half. A skinned mesh ignores its own node's transform.
    Gltf gltf(R"({"nodes": [{"name": "Sail", "mesh": 0, "skin": 0, "translation": [50, 0, 0]},
                            {"name": "Joint"}, {"name": "Joint", "translation": [0, 7, 0]}]})");
    const std::size_t joints = gltf.accessor(bytesOf<char>({0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0}), 5121, "VEC4", 3);
    const std::size_t weights =
        gltf.accessor(bytesOf<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}), 5126, "VEC4", 3);
    const std::string turn = bytesOf<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0});
    const std::size_t binding =
        gltf.accessor(turn + bytesOf<float>({0, 0, 0, 1}) + turn + bytesOf<float>({0, -3, 0, 1}), 5126, "MAT4", 2);
    gltf.primitive()["attributes"].update({{"JOINTS_0", joints}, {"WEIGHTS_0", weights}});
    gltf.document["skins"][0] = {{"joints", {1, 2}}, {"inverseBindMatrices", binding}};
    COMPARE_POINT(gltf.imported().bounds().max, 2, 0, 5);
}

void ImportTest::gltfLossesAreReported() {
    Gltf gltf(R"({"extensionsUsed": ["EXT_lights_ies"], "animations": [{}]})");
    const std::size_t indices = gltf.accessor(bytesOf({0u, 1u, 2u, 0u, 1u, 7u}), 5125, "SCALAR", 6);
    gltf.primitive()["indices"] = indices;
    const Imported model = gltf.imported();
    QCOMPARE(model.triangles(), 1u);
    for (const char* loss : {"EXT_lights_ies", "animation", "faces were dropped"})
        QVERIFY2(model.warnsOf(loss), loss);
}

void ImportTest::gltfThatCannotBeReadIsRefused() {
    const std::string whole = Gltf().glb();
    for (const std::size_t length : {std::size_t(10), whole.size() / 2, whole.size() - 1})
        QCOMPARE(refusalOf("cut.glb", whole.substr(0, length)), "the file is cut off");
    QCOMPARE(refusalOf("cut.gltf", Gltf().document.dump().substr(0, 50)), "the file is cut off");
    for (const char* name : {"KHR_gaussian_splatting", "EXT_structural_metadata"})
        VERIFY_CONTAINS(refusalOf("a.glb", Gltf(fmt::format(R"({{"extensionsRequired": ["{}"]}})", name)).glb()), name);
    VERIFY_CONTAINS(refusalOf("old.glb", Gltf(R"({"asset": {"version": "1.0"}})").glb()), "export it as glTF 2.0");

    Gltf gltf;
    gltf.primitive()["material"] = 4;
    QCOMPARE(refusalOf("a.glb", gltf.glb()), "it refers to materials[4], which it does not have");
    gltf.primitive().erase("material");
    gltf.document["buffers"][0]["uri"] = "sail.bin";
    QCOMPARE(refusalOf("a.gltf", gltf.document.dump()), "its buffer \"sail.bin\" is missing");
    const Scratch scratch;
    scratch.write("sail.bin", gltf.buffer.substr(0, 20));
    VERIFY_CONTAINS(errorOf([&] { Imported(scratch, "a.gltf", gltf.document.dump()); }), "\"sail.bin\" is cut off");
    scratch.write("sail.bin", gltf.buffer);
    QCOMPARE(Imported(scratch, "a.gltf", gltf.document.dump()).area(), 3.0);
}

} // namespace raystage
