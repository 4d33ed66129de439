#include "tests/plugins/import_test.h"

#include "tests/plugins/imported.h"
#include "tests/support/models.h"

#include <numeric>

namespace raystage {
namespace {

using namespace keys::material;

std::string number(const std::string& name, double value) {
    return fmt::format("P: \"{}\", \"double\", \"\", \"A\",{}\n", name, value);
}

std::string choice(const std::string& name, int value) {
    return fmt::format("P: \"{}\", \"int\", \"\", \"\",{}\n", name, value);
}

std::string vector(const std::string& name, double x, double y, double z) {
    return fmt::format("P: \"{}\", \"Vector3D\", \"\", \"A\",{},{},{}\n", name, x, y, z);
}

FbxText inMetres() {
    return {number("UnitScaleFactor", 100)};
}

Imported imported(const FbxText& fbx) {
    return {Scratch(), "model.fbx", fbx.text()};
}

void attach(FbxText& fbx, int owner, const std::string& type, const std::string& properties) {
    fbx.objects += fmt::format("NodeAttribute: {}, \"NodeAttribute::\", \"{}\" {{\nProperties70: {{\n{}}}\n}}\n",
                               owner + 100, type, properties);
    fbx.connect(owner + 100, owner);
}

/// A binary FBX of one triangle, with legs of 200 and 300 cm.
std::string binaryFbx(std::uint32_t version) {
    std::string bytes = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytesOf({version});
    const std::string endOfList(13, '\0');
    const auto record = [&](const std::string& name, std::initializer_list<std::string> values,
                            const std::function<void()>& children = {}) {
        const std::size_t start = bytes.size();
        const std::string data = std::accumulate(values.begin(), values.end(), std::string());
        bytes += bytesOf({0u, unsigned(values.size()), unsigned(data.size())}) + char(name.size()) + name + data;
        if (children) {
            children();
            bytes += endOfList;
        }
        bytes.replace(start, 4, bytesOf({unsigned(bytes.size())}));
    };
    const auto text = [](const std::string& word) { return 'S' + bytesOf({unsigned(word.size())}) + word; };
    const auto id = [](std::int64_t value) { return 'L' + bytesOf({value}); };
    record("FBXHeaderExtension", {}, [&] { record("FBXVersion", {'I' + bytesOf({version})}); });
    record("Objects", {}, [&] {
        record("Model", {id(10), text({"Sail\0\1Model", 11}), text("Mesh")}, [&] { record("Version", {id(232)}); });
        record("Geometry", {id(11), text({"\0\1Geometry", 10}), text("Mesh")}, [&] {
            record("Vertices", {'d' + bytesOf({9, 0, 72}) + bytesOf<double>({0, 0, 0, 200, 0, 0, 0, 300, 0})});
            record("PolygonVertexIndex", {'i' + bytesOf({3, 0, 12, 0, 1, -3})});
        });
    });
    record("Connections", {}, [&] {
        record("C", {text("OO"), id(10), id(0)});
        record("C", {text("OO"), id(11), id(10)});
    });
    return bytes + endOfList;
}

} // namespace

void ImportTest::fbxUnitsBecomeMetres() {
    for (const double centimetres : {1.0, 100.0, 2.54}) {
        const double metre = 100 / centimetres;
        FbxText fbx{number("UnitScaleFactor", centimetres)};
        fbx.model(10, "Cube", "Mesh", 0, vector("Lcl Translation", metre, 0, 0)).box(11, 10, metre, metre, metre);
        const Imported model = imported(fbx);
        COMPARE_POINT(model.bounds().min, 0.5, -0.5, -0.5);
        COMPARE_POINT(model.bounds().max, 1.5, 0.5, 0.5);
        COMPARE_POINT(model["Cube"].get(keys::node::scale), 1);
    }
}

void ImportTest::fbxStandsUprightWhicheverAxisIsUp() {
    FbxText yUp = inMetres(), zUp = inMetres();
    yUp.model(10, "Arrow", "Mesh", 0, vector("Lcl Translation", 0, 4, 1)).box(11, 10, 1, 8, 2);
    zUp.model(10, "Arrow", "Mesh", 0, vector("Lcl Translation", 0, -1, 4)).box(11, 10, 1, 2, 8);
    zUp.settings += choice("UpAxis", 2) + choice("UpAxisSign", 1) + choice("FrontAxis", 1) +
                    choice("FrontAxisSign", -1) + choice("CoordAxis", 0) + choice("CoordAxisSign", 1);
    for (const FbxText& fbx : {yUp, zUp}) {
        const Imported model = imported(fbx);
        COMPARE_POINT(model.bounds().min, -0.5, -2, 0);
        COMPARE_POINT(model.bounds().max, 0.5, 0, 8);
        COMPARE_POINT(model["Arrow"].get(keys::node::rotation), 0);
    }
}

void ImportTest::fbxFromBlenderComesBackAsItWas() {
    FbxText fbx;
    fbx.model(10, "Post", "Mesh", 0, vector("Lcl Rotation", -90, 0, 0) + vector("Lcl Scaling", 100, 100, 100));
    std::string text = fbx.box(11, 10, 1, 2, 8).material(12, "Brass", 10, number("ReflectionFactor", 0.75)).text();
    const Imported model(Scratch(), "post.fbx", text.insert(text.find("FBXVersion"), "Creator: \"Blender 4.2\"\n"));
    COMPARE_POINT(model.bounds().max, 0.5, 1, 4);
    COMPARE_POINT(model["Post"].get(keys::node::rotation), 0);
    COMPARE_POINT(model["Post"].get(keys::node::scale), 1);
    QCOMPARE(model["Brass"].get(metallic), 0.75);
}

void ImportTest::fbxGeometricTransformMovesOnlyItsMesh() {
    FbxText fbx = inMetres();
    fbx.model(10, "Parent", "Mesh", 0, vector("GeometricTranslation", 5, 0, 0)).box(11, 10, 1, 1, 1);
    fbx.model(20, "Child", "Mesh", 10, vector("Lcl Translation", 0, 2, 0)).connect(11, 20);
    const Imported model = imported(fbx);
    COMPARE_POINT(model.bounds("Parent").centre(), 5, 0, 0);
    COMPARE_POINT(model.bounds("Child").centre(), 0, 0, 2);
    QCOMPARE(model["Child"].parent, model["Parent"].id);
}

void ImportTest::fbxPivotsLeaveNoHelperNodes() {
    FbxText fbx = inMetres();
    fbx.model(10, "Door", "Mesh", 0, vector("RotationPivot", -0.5, 0, 0) + vector("Lcl Rotation", 0, 90, 0));
    const Imported model = imported(fbx.box(11, 10, 1, 2, 0.1));
    COMPARE_POINT(model.bounds().min, -0.55, 0, -1);
    COMPARE_POINT(model.bounds().max, -0.45, 1, 1);
    QCOMPARE(model.scene.descendantsOf(Id::None).size(), 1u);

    // The post-rotation is undone first; then come the turns in Z, Y, X order, and the pre-rotation last.
    FbxText arm = inMetres();
    arm.model(10, "Arm", "Mesh", 0,
              choice("RotationActive", 1) + choice("RotationOrder", 5) + vector("PostRotation", 0, 0, 180) +
                  vector("Lcl Rotation", 90, 0, 90) + vector("PreRotation", 0, 90, 0) +
                  vector("GeometricTranslation", 1, 2, 3));
    COMPARE_POINT(imported(arm.box(11, 10, 1, 1, 1)).bounds().centre(), -1, 2, -3);
}

void ImportTest::fbxScaleInheritance() {
    // The parent is stretched along X, and the child's own X is turned upward.
    for (const auto& [type, size] : {std::pair(0, glm::dvec3(1, 1, 3)), {1, {3, 1, 1}}, {2, {1, 1, 1}}}) {
        FbxText fbx = inMetres();
        fbx.model(10, "Parent", "Null", 0, vector("Lcl Scaling", 3, 1, 1));
        fbx.model(20, "Child", "Mesh", 10,
                  choice("InheritType", type) + vector("Lcl Rotation", 0, 0, 90) + vector("Lcl Translation", 2, 0, 0));
        const Bounds bounds = imported(fbx.box(21, 20, 1, 1, 1)).bounds();
        COMPARE_POINT(bounds.max - bounds.min, size);
        COMPARE_POINT(bounds.centre(), 6, 0, 0);
    }
}

void ImportTest::fbxInstancesKeepTheirOwnMaterials() {
    FbxText fbx = inMetres();
    fbx.model(10, "First", "Mesh", 0).box(11, 10, 1, 1, 1).material(12, "Red", 10);
    fbx.model(20, "Second", "Mesh", 0, number("Visibility", 0)).connect(11, 20).material(22, "Blue", 20);
    const Imported model = imported(fbx);
    QCOMPARE(&model.meshOf("First"), &model.meshOf("Second"));
    QCOMPARE(model.materialOf("First").name(), "Red");
    QCOMPARE(model.materialOf("Second").name(), "Blue");
    QVERIFY(!model["Second"].get(keys::node::visible) && model.warnsOf("hidden"));
}

void ImportTest::fbxLayersAndSmoothing() {
    const auto boxWith = [](const std::string& records) {
        FbxText fbx = inMetres();
        std::string text = fbx.model(10, "Box", "Mesh", 0)
                               .box(11, 10, 2, 2, 2)
                               .material(12, "Twin", 10)
                               .material(13, "Twin", 10, vector("DiffuseColor", 1, 0, 0))
                               .text();
        return Imported(Scratch(), "box.fbx", text.insert(text.find("LayerElementUV"), records));
    };
    const auto array = [](const std::string& key, const std::string& numbers) {
        return fmt::format("{}: *{} {{\na: {}\n}}\n", key, std::ranges::count(numbers, ',') + 1, numbers);
    };
    const auto layer = [](const std::string& type, const std::string& mapping, const std::string& content) {
        return fmt::format("LayerElement{}: 0 {{\nMappingInformationType: \"{}\"\n{}}}\n", type, mapping, content);
    };
    const Imported painted = boxWith(layer("Material", "ByPolygon", array("Materials", "1,0,0,0,0,1")) +
                                     layer("Color", "AllSame", array("Colors", "1,0.50196,0,1")));
    QCOMPARE(painted.meshOf("Box").slotEnds, (std::vector{8u, 12u}));
    COMPARE_POINT(painted.materialOf("Box", 1).get(baseColor), 1, 0, 0);
    COMPARE_POINT(painted.meshOf("Box").colors.at(0), 1, 0.21586, 0);
    QVERIFY(!painted.materialOf("Box").get(vertexColors) && painted.warnsOf("vertex colours are kept"));

    // Both smooth the one edge that the first and third faces share, which has two corners in each.
    for (const std::string& records :
         {layer("Smoothing", "ByPolygon", array("Smoothing", "3,0,6,0,0,0")),
          array("Edges", "3,0") + layer("Smoothing", "ByEdge", array("Smoothing", "1,0"))}) {
        const Imported model = boxWith(records);
        const auto isSlanted = [](glm::vec3 normal) { return std::abs(normal.y * normal.z) > 0.49; };
        const MeshData& mesh = model.meshOf("Box");
        QCOMPARE_GE(std::ranges::count_if(mesh.normals, isSlanted), 2);
        for (std::size_t vertex = 0; vertex < mesh.normals.size(); ++vertex)
            QVERIFY(!isSlanted(mesh.normals[vertex]) || (mesh.positions[vertex].y > 0 && mesh.positions[vertex].z < 0));
    }
}

void ImportTest::fbxMaterials() {
    const auto materialWith = [](const std::string& properties) {
        FbxText fbx;
        fbx.model(10, "Box", "Mesh", 0).box(11, 10, 1, 1, 1).material(12, "Skin", 10, properties);
        return imported(fbx).materialOf("Box");
    };
    COMPARE_POINT(materialWith(number("TransparencyFactor", 0.6) + vector("TransparentColor", 1, 1, 1)).get(alpha),
                  0.4);
    COMPARE_POINT(materialWith(number("TransparencyFactor", 1) + vector("TransparentColor", 0, 0, 0)).get(alpha), 1);
    const Entity phong = materialWith(vector("DiffuseColor", 1, 0.5, 0) + number("DiffuseFactor", 0.8) +
                                      number("ShininessExponent", 1024) + number("ReflectionFactor", 0.5));
    COMPARE_POINT(phong.get(baseColor), 0.8, 0.4, 0);
    QCOMPARE(phong.get(roughness), 0.0);
    QCOMPARE(phong.get(metallic), 0.0);
    QCOMPARE(phong.get(ior), 1.5);
    QCOMPARE(materialWith(vector("SpecularColor", 0, 0, 0)).get(ior), 1.0);
    const Entity physical =
        materialWith(vector("3dsMax|Parameters|base_color", 0.9, 0.6, 0.2) + number("3dsMax|Parameters|metalness", 1) +
                     number("3dsMax|Parameters|roughness", 0.7) + choice("3dsMax|Parameters|roughness_inv", 1) +
                     number("3dsMax|Parameters|coating", 0.5));
    QCOMPARE(physical.get(coat), 0.5);
    COMPARE_POINT(physical.get(baseColor), 0.9, 0.6, 0.2);
    COMPARE_POINT(physical.get(roughness), 0.3);
    QCOMPARE(physical.get(metallic), 1.0);

    for (const auto& [properties, input] :
         {std::pair(number("ShininessExponent", 20), "ShininessExponent"),
          {vector("3dsMax|Parameters|base_color", 1, 1, 1) + number("3dsMax|Parameters|metalness", 0) +
               number("3dsMax|Parameters|roughness", 0.7) + choice("3dsMax|Parameters|roughness_inv", 1),
           "3dsMax|Parameters|roughness_map"}}) {
        FbxText fbx;
        fbx.model(10, "Box", "Mesh", 0).box(11, 10, 1, 1, 1).material(12, "Wax", 10, properties);
        fbx.objects += "Texture: 13, \"Texture::\", \"\" {\nRelativeFilename: \"gloss.png\"\n}\n";
        const Entity wax = imported(fbx.connect(13, 12, input))["Wax"];
        QVERIFY(wax.get(roughnessMap.image).name().ends_with("gloss.png"));
        COMPARE_POINT(glm::dvec3(wax.get(roughness), wax.get(roughnessMap.colorA).r, wax.get(roughnessMap.colorB).r), 1,
                      0, 1);
    }
}

void ImportTest::fbxEmbeddedImageSurvivesSavingAndMoving() {
    FbxText fbx;
    fbx.model(10, "Box", "Mesh", 0).box(11, 10, 1, 1, 1).material(12, "Wood", 10, vector("DiffuseColor", 0, 0, 0));
    fbx.objects +=
        "Video: 14, \"Video::\", \"Clip\" {\nRelativeFilename: \"D:\\x\\oak.PNG\"\nContent: ,\n\"cGl4ZWxz\"\n}\n"
        "Texture: 13, \"Texture::\", \"\" {\nRelativeFilename: \"D:\\x\\oak.PNG\"\nProperties70: {\n" +
        vector("Scaling", 2, 3, 1) + "}\n}\n";
    const Imported model = imported(fbx.connect(14, 13).connect(13, 12, "DiffuseColor"));
    QCOMPARE(model.warnings, Warnings());
    const Scratch scratch;
    std::filesystem::create_directory(scratch / "here");
    saveScene(model.scene, scratch / "here/box.raystage");
    std::filesystem::rename(scratch / "here", scratch / "there");
    const Entity wood = loadScene(scratch / "there/box.raystage").scene.at(model["Wood"].id);
    QCOMPARE(*wood.get(baseColorMap.image).bytes(), "pixels");
    QVERIFY(wood.get(baseColorMap.image).name().ends_with(".png"));
    QCOMPARE(wood.get(baseColorMap.scale), glm::dvec2(2, 3));
    COMPARE_POINT(wood.get(baseColor), 1);
}

void ImportTest::fbxCamerasAndLights() {
    FbxText fbx = inMetres();
    fbx.model(10, "Twin", "Mesh", 0).box(11, 10, 1, 1, 1);
    attach(fbx.model(20, "Eye", "Camera", 0), 20, "Camera", number("FocalLength", 85) + number("FilmWidth", 1));
    fbx.model(21, "Hood", "Mesh", 20, vector("Lcl Translation", 3, 0, 0)).box(22, 21, 1, 2, 4);
    attach(fbx.model(30, "Plan", "Camera", 0, vector("Lcl Translation", 0, 0, 9)).connect(10, 30, "LookAtProperty"), 30,
           "Camera", choice("CameraProjectionType", 1) + number("OrthoZoom", 0.1));
    attach(fbx.model(40, "Lamp", "Light", 0), 40, "Light",
           choice("LightType", 2) + number("Intensity", 5000) + number("InnerAngle", 30) + number("OuterAngle", 40));
    attach(fbx.model(50, "Twin", "Light", 0), 50, "Light", choice("LightType", 1));
    const Imported model = imported(fbx);
    COMPARE_POINT(model.aimOf("Eye"), 1, 0, 0);
    COMPARE_POINT(model["Eye"].get(keys::camera::focalLength), 85);
    COMPARE_POINT(model["Eye"].get(keys::camera::sensorSize), 25.4);
    COMPARE_POINT(model.bounds("Hood").max, 3.5, 2, 1);
    COMPARE_POINT(model.aimOf("Plan"), 0, 1, 0);
    QCOMPARE(model["Plan"].get(keys::camera::projection), Projection::Orthographic);
    COMPARE_POINT(model["Plan"].get(keys::camera::orthographicSize), 3);
    COMPARE_POINT(model.aimOf("Lamp"), 0, 0, -1);
    COMPARE_POINT(model["Lamp"].get(keys::light::power), 50);
    COMPARE_POINT(model["Lamp"].get(keys::light::spotBlend), 0.25);
    QCOMPARE(model.scene.all(Kind::SunLight).size(), 1u);
    QCOMPARE(model.scene.all(Kind::SunLight)[0]->parent, Id::None);
}

void ImportTest::fbxSkinAndBlendShapeArePosed() {
    // The top of the box was bound to a bone at height 1, which now stands at 4; the box's node has moved since.
    FbxText fbx = inMetres();
    fbx.model(10, "Box", "Mesh", 0, vector("Lcl Translation", 0, -1, 0)).box(11, 10, 2, 2, 2);
    fbx.model(20, "Bone", "LimbNode", 0, vector("Lcl Translation", 0, 4, 0));
    fbx.objects += R"(Deformer: 30, "Deformer::", "Skin" {
Version: 101
}
Deformer: 31, "SubDeformer::", "Cluster" {
Indexes: *4 {
a: 2,3,6,7
}
Weights: *4 {
a: 1,1,1,1
}
Transform: *16 {
a: 1,0,0,0,0,1,0,0,0,0,1,0,0,-1,0,1
}
TransformLink: *16 {
a: 1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1
}
}
Deformer: 40, "Deformer::", "BlendShape" {
Version: 100
}
Deformer: 41, "SubDeformer::Wide", "BlendShapeChannel" {
DeformPercent: 25
}
Geometry: 42, "Geometry::Wide", "Shape" {
Indexes: *1 {
a: 1
}
Vertices: *3 {
a: 8,0,0
}
}
)";
    fbx.connect(30, 11).connect(31, 30).connect(20, 31).connect(40, 11).connect(41, 40).connect(42, 41);
    const Imported model = imported(fbx);
    COMPARE_POINT(model.bounds().min, -1, -1, -2);
    COMPARE_POINT(model.bounds().max, 3, 1, 4);
}

void ImportTest::fbxThatIsCutOffOrOldIsRefused() {
    const std::string binary = binaryFbx(7400);
    std::string text = inMetres().model(10, "Box", "Mesh", 0).box(11, 10, 1, 1, 1).text();
    COMPARE_POINT(Imported(Scratch(), "sail.fbx", binary).bounds("Sail").max, 2, 0, 3);
    for (const std::string& whole : {binary, text})
        for (std::size_t tenths = 2; tenths < 10; ++tenths)
            QCOMPARE(refusalOf("cut.fbx", whole.substr(0, whole.size() * tenths / 10)), "the file is cut off");
    QCOMPARE(refusalOf("cut.fbx", text.substr(0, text.find("Connections"))), "the file is cut off");
    VERIFY_CONTAINS(refusalOf("bad.fbx", std::string(text).replace(text.find("0,2,3,-2"), 1, "9")), "out of range");
    for (const std::string& old : {binaryFbx(6100), text.replace(text.find("7400"), 4, "6100")})
        QCOMPARE(refusalOf("old.fbx", old), "FBX 6.1 is too old to be read; export it as FBX 2011 or later");
}

} // namespace raystage
