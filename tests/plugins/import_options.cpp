// What holds for every format: options, the report and the limits.
#include "tests/plugins/import_test.h"

#include "plugins/api/limits.h"
#include "tests/plugins/imported.h"
#include "tests/support/models.h"

namespace raystage {
namespace fs = std::filesystem;
using Reason = ImportReport::Reason;

void ImportTest::optionsOverruleUnitsAndAxis() {
    const Scratch scratch;
    FbxText fbx;
    const std::string post = fbx.model(10, "Post", "Mesh", 0).box(11, 10, 200, 400, 600).text();
    const Imported plain(scratch, "post.fbx", post);
    COMPARE_POINT(plain.bounds().max, 1, 3, 2);
    QCOMPARE(reportOf(plain).metresPerUnit, 0.01);
    QVERIFY(reportOf(plain).upAxis == "Y" && reportOf(plain).upAxisReason == Reason::File);

    const Imported told(scratch, "post.fbx", post, {0.001, UpAxis::Z, true});
    COMPARE_POINT(told.bounds().min, -0.1, -0.2, 0);
    COMPARE_POINT(told.bounds().max, 0.1, 0.2, 0.6);
    QVERIFY(reportOf(told).upAxis == "Z" && reportOf(told).unitsReason == Reason::Option);
    QCOMPARE(Imported(scratch, "post.fbx", post, {0.01, UpAxis::Y}).scene, plain.scene);

    const std::string sail = "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 "
                             "0\nendloop\nendfacet\nendsolid\n";
    const Imported stood(scratch, "sail.stl", sail, {.up = UpAxis::Y});
    COMPARE_POINT(stood.bounds().max, 2, 0, 3);
    QCOMPARE(reportOf(stood).unitsReason, Reason::Format);
}

void ImportTest::theReportListsFilesAndLosses() {
    const Scratch scratch;
    const auto nameOf = [&](const char* file) { return ImageSource::linked(scratch / file).name(); };
    scratch.write("wood.jpg", "picture");
    scratch.write("rough.png", "picture");
    scratch.write("l'été 木.mtl", "newmtl Oak\nmap_Kd D:\\x\\Wood.JPG\nmap_Pr rough.png\nmap_Pm D:\\x\\gone.png\n");
    const Imported model(
        scratch, "a.obj",
        "mtllib l'été 木.mtl\nmtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Oak\nf 1 2 3\nl 1 2\n");
    const ImportReport& report = reportOf(model);
    QCOMPARE(report.foundTextures, (std::vector{nameOf("wood.jpg"), nameOf("rough.png")}));
    QCOMPARE(report.substitutedTextures.size(), 1u);
    QCOMPARE(report.substitutedTextures[0].named, "D:\\x\\Wood.JPG");
    QCOMPARE(report.substitutedTextures[0].used, nameOf("wood.jpg"));
    QCOMPARE(report.missingTextures, std::vector{nameOf("gone.png")});
    QCOMPARE(model["Oak"].get(keys::material::metallicMap.image).name(), nameOf("gone.png"));
    QCOMPARE(report.sideFiles, (std::vector{scratch / "gone.mtl", scratch / "l'été 木.mtl"}));
    QCOMPARE(std::ranges::count(report.dropped, "points and lines have no surface and were left out"), 1);
}

void ImportTest::modelsPastTheLimitsAreRefused() {
    const auto chain = [](int levels) {
        FbxText fbx;
        for (int level = 1; level <= levels; ++level)
            fbx.model(level, "Link", "Mesh", level - 1);
        return fbx.box(levels + 1, levels, 1, 1, 1).text();
    };
    const int deepest = plugin::nestingLimit.most;
    const Scratch scratch;
    QCOMPARE(Imported(scratch, "chain.fbx", chain(deepest)).triangles(), 12u);
    QCOMPARE(refusalOf("chain.fbx", chain(deepest + 1)), "it has more than 4000 levels of nesting, which is the limit");

    const QString tooMany = "it has more than 500000000 triangles, which is the limit";
    QCOMPARE(refusalOf("a.ply", "ply\nformat ascii 1.0\nelement face 500000001\nend_header\n"), tooMany);
    QCOMPARE(refusalOf("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 1500000003}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})"),
             tooMany);
    std::string box = chain(1);
    VERIFY_CONTAINS(refusalOf("a.fbx", box.replace(box.find("*24"), 3, "*4000000000")), "damaged in an array");

    const fs::path sparse = scratch.write("vast.obj", "v");
    fs::resize_file(sparse, 1'000'000'000);
    VERIFY_CONTAINS(errorOf([&] { importModel(sparse); }), "bytes in one line");
    fs::resize_file(sparse, plugin::fileSizeLimit.most + 1);
    VERIFY_CONTAINS(errorOf([&] { importModel(sparse); }), "more than 64000000000 bytes");
}

} // namespace raystage
