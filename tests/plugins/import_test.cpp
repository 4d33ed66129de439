#include "tests/plugins/import_test.h"

#include "plugins/host/pixels.h"
#include "render/image/texels.h"
#include "tests/plugins/imported.h"
#include "tests/support/models.h"

#include <zlib.h>

namespace raystage {
namespace {

const std::string textStl = "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 0 3\n"
                            "endloop\nendfacet\nendsolid a\n";
const std::string binaryStl = "solid" + std::string(75, ' ') + bytesOf({1u}) +
                              bytesOf<float>({0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3}) + std::string(2, '\0');

std::string plyHeader(const std::string& format) {
    return "ply\nformat " + format +
           " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
           "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
}

const std::string textPly = plyHeader("ascii") + "0 0 0\n2 0 0\n0 0 3\n3 0 1 2\n";
const std::string binaryPly =
    plyHeader("binary_little_endian") + bytesOf<float>({0, 0, 0, 2, 0, 0, 0, 0, 3}) + '\3' + bytesOf({0, 1, 2});

const std::vector<std::pair<std::string, std::string>> plainFiles{
    {"sail.stl", textStl}, {"sail.STL", binaryStl}, {"sail.ply", textPly}, {"sail.ply", binaryPly}};

/// A ZIP archive of these names and contents, deflated.
std::string zipOf(const std::map<std::string, std::string>& entries) {
    std::string body, directory;
    for (const auto& [name, content] : entries) {
        const auto* bytes = reinterpret_cast<const Bytef*>(content.data());
        const QByteArray wrapped = qCompress(bytes, std::ssize(content));
        const std::string packed = wrapped.sliced(6, wrapped.size() - 10).toStdString();
        const std::string facts = bytesOf<short>({20, 0, Z_DEFLATED, 0, 0}) +
                                  bytesOf({unsigned(crc32(0, bytes, content.size())), unsigned(packed.size()),
                                           unsigned(content.size()), unsigned(name.size())});
        directory += fmt::format("PK\1\2{}{}{}{}{}", bytesOf<short>({20}), facts, std::string(10, '\0'),
                                 bytesOf({unsigned(body.size())}), name);
        body += fmt::format("PK\3\4{}{}{}", facts, name, packed);
    }
    const auto count = short(entries.size());
    return body + directory + "PK\5\6" + bytesOf<short>({0, 0, count, count}) +
           bytesOf({unsigned(directory.size()), unsigned(body.size())}) + bytesOf<short>({0});
}

} // namespace

void ImportTest::initTestCase() {
    useImageDecoder(loadTexels);
}

void ImportTest::listsItsFormats() {
    QCOMPARE(modelExtensions(),
             (std::vector<std::string>{".3ds", ".3mf", ".dae", ".fbx", ".glb", ".gltf", ".obj", ".ply", ".stl"}));
}

void ImportTest::refusesWhatIsNoModel() {
    const Scratch scratch;
    VERIFY_CONTAINS(errorOf([&] { importModel(scratch / "gone.fbx"); }), "gone.fbx: cannot be read: No such file");
    VERIFY_CONTAINS(refusalOf("notes.txt", "hello"), "no importer reads .txt files (the known formats are .3ds .3mf");
    for (const std::string& extension : modelExtensions())
        QCOMPARE(refusalOf("empty" + extension, ""), "the file is empty");
    const std::string page = "<html>Not found</html>\n";
    QCOMPARE(refusalOf("page.fbx", page), "it is not an FBX file");
    QCOMPARE(refusalOf("page.glb", page), "it is not a glTF file");
    QCOMPARE(refusalOf("page.ply", page), "it is not a PLY file");
    VERIFY_CONTAINS(refusalOf("page.stl", page), "is not an STL file");
    VERIFY_CONTAINS(refusalOf("page.dae", page), "not in the format that its extension names");
    VERIFY_CONTAINS(refusalOf("page.obj", page), "no geometry");
    VERIFY_CONTAINS(refusalOf("bare.fbx", FbxText().model(10, "Locator", "Null", 0).text()), "no geometry");
    VERIFY_CONTAINS(refusalOf("bare.gltf", R"({"asset": {"version": "2.0"}})"), "no geometry");
}

void ImportTest::loadsScenesAndModelsAlike() {
    const Scratch scratch;
    const LoadedScene model = loadSceneOrModel(writeFbxModel(scratch));
    QCOMPARE(model.warnings, Warnings());
    const Entity& crate = *model.scene.all(Kind::Mesh).at(0);
    QCOMPARE(crate.name(), "Crate");
    QCOMPARE(model.scene.at(crate.get(keys::shape::materials).at(0)).name(), "Paint");
    saveScene(model.scene, scratch / "crate.raystage");
    QCOMPARE(loadSceneOrModel(scratch / "crate.raystage").scene, model.scene);
}

void ImportTest::stlAndPlyStandAsTheyAre() {
    for (const auto& [name, bytes] : plainFiles) {
        const Imported model(Scratch(), name, bytes);
        COMPARE_POINT(model.bounds("sail").max, 2, 0, 3);
        QCOMPARE(model.area(), 3.0);
        QCOMPARE(model.warnings, Warnings());
    }
}

void ImportTest::stlAndPlyThatAreCutOffAreRefused() {
    for (const auto& [name, bytes] : plainFiles)
        for (const std::size_t missing : {5, 20})
            VERIFY_CONTAINS(refusalOf(name, bytes.substr(0, bytes.size() - missing)), "the file is cut off");
}

void ImportTest::colladaKeepsUnitsMaterialAndCamera() {
    const std::string text = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.1"/><up_axis>Z_UP</up_axis></asset>
<library_cameras><camera id="c" name="c"><optics><technique_common><perspective><xfov>90</xfov></perspective>
  </technique_common></optics></camera></library_cameras>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong><diffuse><color>0.1 0.2 0.3 1</color>
  </diffuse></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="Canvas"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="a" count="9">0 0 0 20 0 0 0 0 30</float_array><technique_common>
  <accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
  <param name="Z" type="float"/></accessor></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">
  <node id="Sail"><instance_geometry url="#g"><bind_material><technique_common>
  <instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry></node>
  <node id="Eye"><translate>0 0 50</translate><instance_camera url="#c"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";
    const Imported model(Scratch(), "sail.dae", text);
    COMPARE_POINT(model.bounds("Sail").max, 2, 0, 3);
    COMPARE_POINT(model.materialOf("Sail").get(keys::material::baseColor), 0.1, 0.2, 0.3);
    COMPARE_POINT(model["Eye"].get(keys::node::position), 0, 0, 5);
    COMPARE_POINT(model.aimOf("Eye"), 0, 0, -1);
    COMPARE_POINT(model["Eye"].get(keys::camera::focalLength), 18);
    std::string nameless = text;
    QVERIFY(Imported(Scratch(), "sail.dae", nameless.erase(text.find("name=\"c\""), 8)).warnsOf("lens"));
    QCOMPARE(refusalOf("sail.dae", text.substr(0, text.size() / 2)), "the file is cut off");
}

void ImportTest::threeDsAndThreeMfStandWithZUp() {
    const auto chunk = [](std::uint16_t id, const std::string& content) {
        return bytesOf({id}) + bytesOf({unsigned(content.size() + 6)}) + content;
    };
    const std::string mesh = chunk(0x4110, bytesOf<short>({3}) + bytesOf<float>({0, 0, 0, 2, 0, 0, 0, 0, 3})) +
                             chunk(0x4120, bytesOf<short>({1, 0, 1, 2, 0}));
    const std::string studio =
        chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, std::string("Sail", 5) + chunk(0x4100, mesh))));
    COMPARE_POINT(Imported(Scratch(), "sail.3ds", studio).bounds().max, 2, 0, 3);
    QCOMPARE(refusalOf("sail.3ds", studio.substr(0, studio.size() - 4)), "the file is cut off");

    for (const auto& [unit, metres] : {std::pair<std::string, double>("", 0.001), {R"(unit="inch")", 0.0254}}) {
        const Imported model(
            Scratch(), "sail.3mf",
            zipOf({{"_rels/.rels", R"(<Relationships><Relationship Id="a" Target="/3D/3dmodel.model"
                Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"},
                   {"3D/3dmodel.model", "<model " + unit + R"(><resources><object id="1" type="model"><mesh><vertices>
                <vertex x="0" y="0" z="0"/><vertex x="2" y="0" z="0"/><vertex x="0" y="0" z="3"/></vertices>
                <triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object></resources>
                <build><item objectid="1" transform="1 0 0 0 1 0 0 0 1 5 0 0"/></build></model>)"}}));
        COMPARE_POINT(model.bounds().max / metres, 7, 0, 3);
    }
    const std::string split =
        zipOf({{"3D/_rels/3dmodel.model.rels", R"(<Relationship Target="/3D/Objects/a.model"/>)"}});
    VERIFY_CONTAINS(refusalOf("plate.3mf", split), "production extension");
}

} // namespace raystage

QTEST_APPLESS_MAIN(raystage::ImportTest)
