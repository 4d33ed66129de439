#include "tests/plugins/import_test.h"

#include "tests/plugins/imported.h"

#include <numbers>

namespace raystage {
namespace {

using namespace keys::material;

const std::string corners = "v 0 0 0\nv 2 0 0\nv 0 3 0\n";

/// A triangle whose material, Skin, has these statements.
Imported withMaterial(const std::string& statements, const Scratch& scratch = Scratch(), const std::string& head = {}) {
    scratch.write("skin.mtl", head + "newmtl Skin\n" + statements);
    return {scratch, "sail.obj", "mtllib skin.mtl\n" + corners + "usemtl Skin\nf 1 2 3\n"};
}

Imported polygonOf(const std::vector<glm::dvec2>& points) {
    std::string vertices, face = "f";
    for (std::size_t index = 0; index < points.size(); ++index) {
        vertices += fmt::format("v {} {} 0\n", points[index].x, points[index].y);
        face += fmt::format(" {}", index + 1);
    }
    return {Scratch(), "polygon.obj", vertices + face};
}

} // namespace

void ImportTest::objIsTheSameHoweverItIsTyped() {
    const Scratch scratch;
    scratch.write("a b.mtl", "newmtl Dark oak\nKd 0.5 0.25 0\n");
    const Imported clean(scratch, "sail.obj",
                         "mtllib a b.mtl\nv 0 0 0\nv 0.5 0 0\nv 0 -70 0\nvt 0.5 0\nusemtl Dark oak\nf 1/1 2/1 3/1\n");
    COMPARE_POINT(clean.bounds().min, 0, 0, -70);
    COMPARE_POINT(clean.materialOf("sail").get(baseColor), 0.5, 0.25, 0);
    scratch.write("a b.mtl", "\xEF\xBB\xBFnewmtl\tDark oak \r\n\tkd\t.5 2.5e-001 0 # brown");
    const Imported typed(
        scratch, "sail.obj",
        "\xEF\xBB\xBFmtllib a b.mtl \r\n# C:\\models\\\r\nv 0 0 0 1\r\n  v\t.5 +0 0.\r\n\r\nv 0 -.7e+2 0\r\n"
        "vt .5\r\nusemtl Dark oak\r\nf -3/1 -2/1 \\\r\n-1/1 # done");
    QCOMPARE(typed.scene, clean.scene);
    QCOMPARE(typed.warnings, Warnings());

    // Files are read in blocks, which may end anywhere in a line.
    for (const char* end : {"\n", "\r\n", "\r"}) {
        constexpr std::uint64_t count = 30'000;
        std::string text;
        for (std::uint64_t index = 0; index < count; ++index)
            text += fmt::format("v {1} 0 0{0}v {1} 2 0{0}v {1} 0 1{0}f -3 \\{0}-2 -1{0}", end, index);
        const Imported fence(scratch, "fence.obj", text);
        QCOMPARE(fence.triangles(), count);
        QCOMPARE(fence.area(), double(count));
        VERIFY_CONTAINS(refusalOf("fence.obj", text + "v 1"), "cut off at line 150001");
    }
}

void ImportTest::objConcavePolygons() {
    using Points = std::vector<glm::dvec2>;
    const Points dart{{0, 0}, {2, 1}, {4, 0}, {2, 3}};
    const Points comb{{0, 0}, {1, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {3, 2},
                      {3, 3}, {1, 3}, {1, 4}, {3, 4}, {3, 5}, {0, 5}};
    const Points frame{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    for (auto [points, area] : {std::pair(dart, 4.0), {comb, 11.0}, {frame, 8.0}}) {
        for (std::size_t start = 0; start < 2 * points.size(); ++start) {
            if (start == points.size())
                std::ranges::reverse(points);
            std::ranges::rotate(points, points.begin() + 1);
            const Imported model = polygonOf(points);
            QCOMPARE(model.triangles(), points.size() - 2);
            QCOMPARE(model.area(), area);
        }
    }
}

void ImportTest::objSmoothing() {
    // Two slopes that meet at a ridge along the file's Z.
    const auto roof = [](double drop, const std::string& left, const std::string& right) {
        const std::string text = fmt::format(
            "v 0 0 0\nv 0 0 1\nv -1 {0} 0\nv -1 {0} 1\nv 1 {0} 0\nv 1 {0} 1\n{1}\nf 3 4 2 1\n{2}\nf 1 2 6 5\n", -drop,
            left, right);
        return Imported(Scratch(), "roof.obj", text).meshOf("roof");
    };
    for (const MeshData& smooth : {roof(0.1, "", ""), roof(1, "s 1", "")}) {
        QCOMPARE(smooth.positions.size(), 6u);
        const auto ridge = std::ranges::find(smooth.positions, glm::vec3(0));
        COMPARE_POINT(smooth.normals.at(ridge - smooth.positions.begin()), 0, 0, 1);
    }
    for (const MeshData& sharp : {roof(1, "", ""), roof(1, "s 1", "s 2"), roof(1, "s off", "s 1")}) {
        QCOMPARE(sharp.normals.size(), 8u);
        for (const glm::vec3 normal : sharp.normals)
            COMPARE_POINT(normal.z, std::numbers::sqrt2 / 2);
    }
    QVERIFY(roof(0.1, "s off", "").normals.empty());
    const Imported given(Scratch(), "sail.obj", corners + "vn 0 3 4\nvn 0 0 0\nf 1//1 2//1 3//1\nf 1//2 2//2 3//2\n");
    const MeshData& mesh = given.meshOf("sail");
    COMPARE_POINT(mesh.normals.at(mesh.triangles[0].x), 0, -0.8, 0.6);
    COMPARE_POINT(mesh.normals.at(mesh.triangles[1].x), 0, -1, 0);
}

void ImportTest::objObjectsAndSlots() {
    const Imported model(Scratch(), "boat.obj",
                         corners + "o Hull\nusemtl \xC4\xFF\nf 1 2 3\nusemtl Tar\nf 1 2 3\no Sail\nf 1 2 3\nl 1 2\n"
                                   "o Hull\nusemtl \xC4\xFF\nf 3 2 1\n");
    QCOMPARE(model.meshOf("Hull").slotEnds, (std::vector{2u, 3u}));
    QCOMPARE(model.materialOf("Hull", 0).name(), "\uFFFD\uFFFD");
    QCOMPARE(model.materialOf("Hull", 1).id, model.materialOf("Sail").id);
    QVERIFY(model.warnsOf("points and lines have no surface and were left out: \"Sail\""));
    QVERIFY(model.warnsOf("no library defines"));

    const Imported fleet(Scratch(), "fleet.obj",
                         corners + "o Yawl\ng Main\nf 1 2 3\ng Jib\nf 1 2 3\no Cat\ng Main\nf 1 2 3\n");
    QCOMPARE(fleet.scene.childrenOf(fleet["Yawl"].id), (std::vector{fleet["Main"].id, fleet["Jib"].id}));
    QCOMPARE(fleet.meshOf("Cat").triangles.size(), 1u);
}

void ImportTest::objFindsFilesThatWereNamedElsewhere() {
    struct Case {
        std::string named, present;
        bool isSubstitute;
    };
    for (const auto& [named, present, isSubstitute] :
         std::vector<Case>{{R"(D:\x\Wood.JPG)", "wood.jpg", true},
                           {"/nowhere/maps/oak/color.png", "Oak/color.png", true},
                           {"ch\u00EAne.png", "CHE\u0302NE.png", true},
                           {"bark.png", "Textures/bark.png", true},
                           {R"(maps\\old oak.png)", "maps/old oak.png", false},
                           {"\"old oak.png\"", "old oak.png", false},
                           {"l'été 木 \"2\".png", "l'été 木 \"2\".png", false},
                           {"-s 2 2 4 x 4.png", "x 4.png", false},
                           {"oak.png -s 2 2", "oak.png", false}}) {
        const Scratch scratch;
        scratch.write("color.png", "another picture");
        const ImageSource image = ImageSource::linked(scratch.write(present, "picture"));
        const Imported model = withMaterial("map_Kd " + named, scratch);
        QCOMPARE(model["Skin"].get(baseColorMap.image).name(), image.name());
        QCOMPARE(model.warnsOf(fmt::format(R"("{}" is not there; "{}" is used)", named, present)), isSubstitute);
    }
    const Imported bare = withMaterial("Kd 1 0 0\nmap_Kd été.png");
    QCOMPARE(bare.warnings, Warnings{"the image \"été.png\" is missing"});
    QVERIFY(bare["Skin"].get(baseColorMap.image).name().ends_with("/été.png"));

    const Scratch scratch;
    scratch.write("PAINTS.MTL", "newmtl Red\nKd 1 0 0");
    const Imported model(scratch, "SAIL.OBJ", "mtllib gone.mtl paints.mtl\n" + corners + "usemtl Red\nf 1 2 3\n");
    COMPARE_POINT(model["Red"].get(baseColor), 1, 0, 0);
    QVERIFY(model.warnsOf("the material library \"gone.mtl\" is missing") && model.warnsOf("PAINTS.MTL"));
}

void ImportTest::objVertexColors() {
    for (const char* color : {"1 0.50196 0", "255 128 0"}) {
        const Imported model(Scratch(), "scan.obj", fmt::format("v 0 0 0\nv 2 0 0 {}\nv 0 3 0\nf 1 2 3\n", color));
        COMPARE_POINT(model.meshOf("scan").colors.at(1), 1, 0.21586, 0);
        COMPARE_POINT(model.meshOf("scan").colors.at(2), 1);
        QVERIFY(model.materialOf("scan").get(vertexColors));
    }
}

void ImportTest::objMaterials() {
    QCOMPARE(withMaterial("d 0.25")["Skin"].get(alpha), 0.25);
    QCOMPARE(withMaterial("Tr 0.75")["Skin"].get(alpha), 0.25);
    const Imported scan = withMaterial("Tr 1");
    QVERIFY(scan["Skin"].get(alpha) == 1 && scan.warnsOf("Tr 1"));
    const Entity phong = withMaterial("Ns 490\nNi 1\nKd 2 0.5 -1\nKe 5 4 3")["Skin"];
    COMPARE_POINT(phong.get(roughness), 0.3);
    COMPARE_POINT(phong.get(ior), 1.5);
    COMPARE_POINT(phong.get(baseColor), 1, 0.5, 0);
    COMPARE_POINT(phong.get(emission), 5, 4, 3);
    const Entity physical = withMaterial("Ns 10\nPr 0.2\nPm 0.9\nNi 1.33")["Skin"];
    COMPARE_POINT(glm::dvec3(physical.get(roughness), physical.get(metallic), physical.get(ior)), 0.2, 0.9, 1.33);
    const Entity layered = withMaterial("Ks 0.25\nPc 0.5\nPcr 0.1\nPs 0.3\naniso 0.7\nanisor 0.25")["Skin"];
    COMPARE_POINT(glm::dvec3(layered.get(specular), layered.get(coat), layered.get(coatRoughness)), 0.25, 0.5, 0.1);
    COMPARE_POINT(glm::dvec3(layered.get(sheen), layered.get(anisotropy), layered.get(anisotropyRotation)), 0.3, 0.7,
                  90);
    QCOMPARE(withMaterial("Kd 0.5")["Skin"].get(specular), 0.0);
    QCOMPARE(withMaterial("Ks 0 0 0\nNi 1.45")["Skin"].get(ior), 1.0);
    QCOMPARE(withMaterial("Kd 0.01\nKs 0.9\nillum 5")["Skin"].get(metallic), 1.0);
    QCOMPARE(withMaterial("Kd 0.01\nKs 0.3\nillum 7")["Skin"].get(transmission), 1.0);
    QVERIFY(withMaterial("Kd 0,5 0,5 0,5").warnsOf("could not be read"));

    const Scratch scratch;
    for (const char* name : {"leaf.png", "leaf_normal.png", "ramp.png"})
        scratch.write(name, "picture");
    const Entity leaf = withMaterial("Kd 0 0 0\nmap_Kd -o 0.5 0.25 -s 2 3 1 -clamp on leaf.png\nmap_d leaf.png\n"
                                     "map_Bump -bm 0.5 leaf_normal.png",
                                     scratch)["Skin"];
    COMPARE_POINT(leaf.get(baseColor), 1);
    QCOMPARE(leaf.get(baseColorMap.offset), glm::dvec2(0.5, 0.25));
    QCOMPARE(leaf.get(baseColorMap.scale), glm::dvec2(2, 3));
    QCOMPARE(leaf.get(baseColorMap.wrapV), Wrap::Clamp);
    QCOMPARE(leaf.get(alphaMap.channel), Channel::Alpha);
    QCOMPARE(leaf.get(normalMap.image), ImageSource::linked(scratch / "leaf_normal.png"));
    QCOMPARE(leaf.get(normalStrength), 0.5);
    QCOMPARE(withMaterial("map_d ramp.png", scratch)["Skin"].get(alphaMap.channel), Channel::Red);
    // These images cannot be decoded, so their names decide.
    const Imported bumpy = withMaterial("map_Bump ramp.png\nmap_Ks ramp.png\nmap_Ka leaf.png", scratch);
    QVERIFY(bumpy["Skin"].get(normalMap.image).empty() && bumpy.warnsOf("ambient"));
    QCOMPARE(bumpy["Skin"].get(bumpMap.image), ImageSource::linked(scratch / "ramp.png"));
    QCOMPARE(bumpy["Skin"].get(specularMap.image), ImageSource::linked(scratch / "ramp.png"));
    QCOMPARE(reportOf(bumpy).foundTextures.size(), 2u);
    QVERIFY(
        !withMaterial("map_Bump ramp.png", scratch, "# Blender 4.2 MTL File\n")["Skin"].get(normalMap.image).empty());
}

void ImportTest::objThatIsBrokenIsRefused() {
    QCOMPARE(refusalOf("a.obj", corners), "it holds no geometry: there are no faces in it");
    VERIFY_CONTAINS(refusalOf("a.obj", corners + "surf 0 1 0 1 1 2 3\n"), "no geometry: curves and NURBS");
    VERIFY_CONTAINS(refusalOf("a.obj", corners + "v 1 2"), "the file is cut off at line 4");
    VERIFY_CONTAINS(refusalOf("a.obj", corners + "f 1 2 3\nf 1 2"), "the file is cut off at line 5");
    VERIFY_CONTAINS(refusalOf("a.obj", corners + "vt 0 0\nf 1/1 2/1 3"), "the file is cut off at line 5");
    QCOMPARE(refusalOf("a.obj", "v 0,5 0 0\n" + corners + "f 1 2 3\n"), "line 1: \"0,5\" is not a finite number");
    QCOMPARE(refusalOf("a.obj", "v nan 0 0\n" + corners + "f 1 2 3\n"), "line 1: \"nan\" is not a finite number");
    VERIFY_CONTAINS(refusalOf("a.obj", corners + "f 1 2 9\n"), "index out of range");
}

} // namespace raystage
