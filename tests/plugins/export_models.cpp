#include "tests/plugins/import_test.h"

#include "plugins/host/export.h"
#include "plugins/host/pixels.h"
#include "scenegraph/io/files.h"
#include "tests/plugins/imported.h"
#include "tests/support/images.h"

namespace raystage {
namespace {

using namespace keys::material;

const char* const staged = R"({"raystage": 1, "render": {"width": 200, "height": 100},
    "materials": [{"name": "Lacquer", "base_color": [0.5, 0.25, 0.125], "metallic": 0.5, "roughness": 0.25, "coat": 0.75,
                   "sheen": 1, "anisotropy": 0.5, "anisotropy_rotation": 90, "emission": [4, 2, 0], "specular": 0.75},
                  {"name": "Glass", "transmission": 1, "ior": 1.33, "absorption_color": [0.5, 1, 1], "alpha": 0.5}],
    "nodes": [{"name": "Rack", "type": "group", "position": [1, 2, 3], "rotation": [0, 0, 30]},
              {"name": "Left", "type": "box", "parent": "Rack", "size": [1, 2, 3], "materials": ["Lacquer"]},
              {"name": "Mirrored", "type": "box", "size": [1, 2, 3], "scale": [-2, 1, 1], "materials": ["Glass"]},
              {"name": "Sheared", "type": "box", "position": [-9, 0, 0], "shear": [0.5, 0, 0]},
              {"name": "Hidden", "type": "box", "visible": false},
              {"name": "Eye", "type": "camera", "position": [0, -9, 1], "rotation": [90, 0, 0], "focal_length": 36},
              {"name": "Spot", "type": "spot_light", "parent": "Rack", "power": 50, "angle": 60, "blend": 0.25}]})";

Imported exported(const Scratch& scratch, const Scene& scene, const std::string& name, Warnings* losses = nullptr) {
    const Warnings warnings = exportModel(scene, scratch / name);
    if (losses)
        *losses = warnings;
    return {scratch, name, readFile(scratch / name)};
}

Imported stagedScene() {
    return {Scratch(), "staged.raystage", staged};
}

} // namespace

void ImportTest::exportsKeepGeometryAndMaterials() {
    const Imported original = stagedScene();
    for (const std::string& extension : exportExtensions()) {
        const Imported model = exported(Scratch(), original.scene, "my scene" + extension);
        QCOMPARE(model.warnings, Warnings());
        QCOMPARE(model.triangles(), 36u);
        COMPARE_POINT(model.area(), original.area());
        for (const char* name : {"Left", "Mirrored", "Sheared"}) {
            COMPARE_POINT(model.bounds(name).min, original.bounds(name).min);
            COMPARE_POINT(model.bounds(name).max, original.bounds(name).max);
        }
        const MeshData& box = model.meshOf("Mirrored");
        for (const glm::uvec3 t : box.triangles)
            QCOMPARE_GT(dot(cross(box.positions[t.y], box.positions[t.z]), box.positions[t.x]), 0); // it faces out
        const Entity& lacquer = model.materialOf("Left");
        COMPARE_POINT(lacquer.get(baseColor), 0.5, 0.25, 0.125);
        COMPARE_POINT(lacquer.get(emission) * lacquer.get(emissionStrength), 4, 2, 0);
        for (const Key<double>* key :
             {&metallic, &roughness, &coat, &sheen, &anisotropy, &anisotropyRotation, &specular})
            COMPARE_POINT(lacquer.get(*key), original["Lacquer"].get(*key));
        const Entity& glass = model.materialOf("Mirrored");
        COMPARE_POINT(glm::dvec3(glass.get(transmission), glass.get(ior), glass.get(alpha)), 1, 1.33, 0.5);
        QVERIFY(!glass.get(thinWalled));
    }
}

void ImportTest::glbKeepsInstancesCamerasAndLights() {
    const Imported original = stagedScene();
    Warnings losses;
    const Scratch scratch;
    const Imported model = exported(scratch, original.scene, "a.glb", &losses);
    QCOMPARE(losses, Warnings());
    QCOMPARE(model["Left"].get(keys::shape::mesh), model["Mirrored"].get(keys::shape::mesh));
    QCOMPARE(QByteArray::fromStdString(readFile(scratch / "a.glb")).count("\"min\""), 2); // the sheared box is baked
    COMPARE_POINT(model["Glass"].get(absorptionColor), 0.5, 1, 1);
    COMPARE_POINT(model.aimOf("Eye"), 0, 1, 0);
    COMPARE_POINT(model["Eye"].get(keys::camera::sensorSize) / model["Eye"].get(keys::camera::focalLength), 0.5);
    const Entity& spot = model["Spot"];
    COMPARE_POINT(spot.get(keys::node::position), 1, 2, 3);
    COMPARE_POINT(
        glm::dvec3(spot.get(keys::light::power), spot.get(keys::light::spotAngle), spot.get(keys::light::spotBlend)),
        50, 60, 0.25);
    exported(scratch, original.scene, "a.obj", &losses);
    QCOMPARE(std::ranges::count(losses, R"(OBJ has no cameras or lights, so they were left out: "Eye", "Spot")"), 1);
}

void ImportTest::exportsRepackTheirImages() {
    const Scratch source, scratch;
    writeImage(source / "oak.png", {1, 1, {{1, 0.4, 0, 1}}}, 3);
    writeImage(source / "masks.tif", {1, 1, {{0.4, 0.6, 1, 1}}}, 3);
    const Imported original(source, "a.raystage", R"({"raystage": 1, "nodes": [{"type": "box", "materials": ["Oak"]}],
        "materials": [{"name": "Oak", "base_color": [1, 1, 1], "base_color_map": "oak.png", "base_color_map_scale": [2, 3],
            "base_color_map_offset": [0.5, 0.25], "roughness": 0.5, "roughness_map": "masks.tif", "metallic": 1,
            "metallic_map": "gone.png", "normal_map": "masks.tif", "normal_format": "directx"}]})");
    for (const std::string& extension : exportExtensions()) {
        Warnings losses;
        const Entity oak = exported(scratch, original.scene, "a" + extension, &losses)["Oak"];
        QCOMPARE(losses, Warnings{"maps whose images are missing were left out: \"Oak\""});
        const auto texel = [&](const TextureSlot& slot) { return decodeImage(oak.get(slot.image)).at(0, 0); };
        const ImageSource& color = oak.get(baseColorMap.image);
        QCOMPARE(color.bytes() ? *color.bytes() : readFile(color.name()), readFile(source / "oak.png"));
        QCOMPARE(oak.get(baseColorMap.scale), glm::dvec2(2, 3));
        QCOMPARE(oak.get(baseColorMap.offset), glm::dvec2(0.5, 0.25));
        QCOMPARE_LE(std::abs(oak.get(roughness) * texel(roughnessMap)[int(oak.get(roughnessMap.channel))] - 51), 0.5);
        COMPARE_POINT(texel(normalMap), 102, 102, 255);
    }
}

void ImportTest::aGlossMapIsExportedAsRoughness() {
    const Scratch source, scratch;
    writeImage(source / "gloss.png", {1, 1, {{0.8, 0.8, 0.8, 1}}}, 3);
    source.write("a.mtl", "newmtl Wax\nNs 10\nmap_Ns gloss.png\n");
    const Imported original(source, "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Wax\nf 1 2 3\n");
    QCOMPARE(original.warnings, Warnings());
    for (const std::string& extension : exportExtensions()) {
        const Entity wax = exported(scratch, original.scene, "a" + extension)["Wax"];
        const int level = decodeImage(wax.get(roughnessMap.image)).at(0, 0)[int(wax.get(roughnessMap.channel))];
        COMPARE_POINT(wax.get(roughness) * level / 255, 0.2);
    }
}

void ImportTest::anExportThatFailsLeavesTheOldFile() {
    const Scene scene = stagedScene().scene;
    std::stop_source stop;
    stop.request_stop();
    for (const std::string& extension : exportExtensions()) {
        const Scratch scratch;
        const std::filesystem::path file = scratch.write("a" + extension, "old");
        QVERIFY_THROWS_EXCEPTION(Cancelled, exportModel(scene, file, stop.get_token()));
        VERIFY_CONTAINS(errorOf([&] { exportModel(Scene(), file); }), "no visible geometry");
        VERIFY_CONTAINS(errorOf([&] { exportModel(scene, scratch / "a.usd"); }),
                        "no exporter writes .usd files (the known formats are .glb .obj)");
        QCOMPARE(readFile(file), "old");
        QCOMPARE(scratch.contents().size(), 1);
    }
}

} // namespace raystage
