#include "gui/library/library.h"
#include "gui/library/thumbnail_cache.h"
#include "render/image/texels.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/presets/map_folder.h"
#include "scenegraph/presets/previews.h"
#include "scenegraph/staging/stage.h"
#include "tests/support/images.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

#include <QDir>

using namespace raystage;
using namespace keys::material;
namespace fs = std::filesystem;

namespace {

Preset builtIn(const std::string& name) {
    const std::vector<Preset> all = Library::builtInPresets();
    return all.at(std::ranges::find(all, name, &Preset::name) - all.begin());
}

/// The mean difference between two pictures' pixels.
double distanceBetween(const Picture& one, const Picture& other) {
    double sum = 0;
    for (std::size_t pixel = 0; pixel < one.pixels.size(); ++pixel)
        sum += distance(one.overBackdrop(pixel), other.overBackdrop(pixel));
    return sum / one.pixels.size();
}

Picture glimpseOf(const Scene& scene) {
    return pictureOf(scene, {"render.width=24", "render.height=24", "render.samples=16"});
}

/// Each slot that has a map, as "slot=file:channel", with a "!" if it is inverted.
QString wiringOf(const Entity& material) {
    QStringList words;
    for (const TextureSlot* slot : maps)
        if (material.given(slot->image))
            words << QString::fromStdString(fmt::format(
                "{}={}{}{}", slot->image.key.substr(0, 4), fs::path(material.get(slot->image).name()).stem().string(),
                material.given(slot->channel) ? fmt::format(":{}", "rgba"[int(material.get(slot->channel))]) : "",
                material.given(slot->colorA) ? "!" : ""));
    return words.join(' ') + (material.get(normalFormat) == NormalFormat::DirectX ? " dx" : "");
}

} // namespace

class PresetsTest : public QObject {
    Q_OBJECT
private slots:
    void everyBuiltInPresetIsSoundAndHasItsOwnName() {
        std::set<std::string> names;
        int materials = 0;
        for (const Preset& preset : Library::builtInPresets()) {
            QVERIFY2(names.insert(preset.name).second, preset.name.c_str());
            QCOMPARE(preset.entity.unknownKeys, "");
            for (const auto& [property, value] : preset.entity.givenValues())
                QVERIFY2(!property->appliesTo || property->appliesTo(preset.entity),
                         (preset.name + ": " + property->key).c_str());
            for (const TextureSlot* slot : maps)
                QVERIFY(!preset.entity.given(slot->image) || preset.entity.get(slot->coordinates) == Coordinates::Box);
            materials += preset.isMaterial();
        }
        QCOMPARE_GE(materials, 40);
        QCOMPARE_GE(int(names.size()) - materials, 8);
    }

    void environmentsAreWellExposedAndUnlikeEachOther() {
        std::map<std::string, Picture> pictures;
        for (const Preset& preset : Library::builtInPresets()) {
            if (preset.isMaterial())
                continue;
            const Picture picture = glimpseOf(previewOf(preset.entity));
            const double matteBall = pixelAt(picture, 17, 15).g;
            QVERIFY2(matteBall > 0.02 && matteBall < 1.2, fmt::format("{}: {}", preset.name, matteBall).c_str());
            for (const auto& [name, other] : pictures)
                QVERIFY2(distanceBetween(picture, other) > 0.06, (preset.name + " is like " + name).c_str());
            pictures[preset.name] = picture;
        }
    }

    void aMaterialLooksTheSameOnAModelOfAnySize() {
        const auto pictureAt = [](const std::string& name, double size, bool isFitted) {
            Scene scene = edited(Scene(), {Add{Entity(Kind::Box, Id{3}).set(keys::shape::boxSize, glm::dvec3(size))}});
            Preset preset = builtIn(name);
            preset.fitsModel = isFitted;
            const PlacedMaterial placed = placeMaterial(scene, preset, std::array{Id{3}});
            scene = edited(edited(scene, placed.edits), {setTo(Id{3}, keys::shape::materials, {placed.id})});
            return glimpseOf(edited(scene, stage(scene)));
        };
        for (const char* name : {"Slate", "White marble", "Amber glass"}) {
            const Picture wanted = pictureAt(name, 1, true);
            for (const double size : {1.0 / 64, 64.0})
                QCOMPARE_LT(4 * distanceBetween(pictureAt(name, size, true), wanted),
                            distanceBetween(pictureAt(name, size, false), wanted));
        }
    }

    void mapsAreKnownByTheirNames_data() {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("wiring");
        QTest::addColumn<int>("unused");
        QTest::newRow("resolution before the role")
            << "Metal032 Metal032_1K-JPG_Color Metal032_1K-JPG_Metalness Metal032_1K-JPG_NormalDX "
               "Metal032_1K-JPG_NormalGL Metal032_1K-JPG_Displacement"
            << "Metal 032"
            << "base=Metal032_1K-JPG_Color meta=Metal032_1K-JPG_Metalness norm=Metal032_1K-JPG_NormalGL "
               "bump=Metal032_1K-JPG_Displacement"
            << 2;
        QTest::newRow("roles in the name, and two sizes")
            << "rough_metal_diff_1k rough_metal_diff_4k rough_metal_arm_1k rough_metal_nor_dx_1k rough_metal_ao_1k"
            << "Rough metal"
            << "base=rough_metal_diff_4k meta=rough_metal_arm_1k:b roug=rough_metal_arm_1k:g "
               "norm=rough_metal_nor_dx_1k dx"
            << 2;
        QTest::newRow("workflow after the role")
            << "Tile_COL_VAR1_3K_SPECULAR Tile_GLOSS_3K_SPECULAR Tile_NRM16_3K_SPECULAR Tile_REFL_3K_SPECULAR "
               "Tile_Sphere"
            << "Tile"
            << "base=Tile_COL_VAR1_3K_SPECULAR roug=Tile_GLOSS_3K_SPECULAR! norm=Tile_NRM16_3K_SPECULAR" << 2;
        QTest::newRow("roles of several words")
            << "Lamp_Base_Color Lamp_OcclusionRoughnessMetallic Lamp_Normal_DirectX Lamp_Emissive Lamp_Opacity "
               "Cord_Base_Color"
            << "Lamp"
            << "base=Lamp_Base_Color meta=Lamp_OcclusionRoughnessMetallic:b roug=Lamp_OcclusionRoughnessMetallic:g "
               "emis=Lamp_Emissive alph=Lamp_Opacity norm=Lamp_Normal_DirectX dx"
            << 1;
        QTest::newRow("a name that ends like a role")
            << "blue-metallic-albedo blue-metallic-roughness blue-metallic-gloss blue-metallic-normal-ogl"
            << "Blue metallic"
            << "base=blue-metallic-albedo roug=blue-metallic-roughness norm=blue-metallic-normal-ogl" << 1;
        QTest::newRow("smoothness in alpha") << "Hull_AlbedoTransparency Hull_MetallicSmoothness" << "Hull"
                                             << "base=Hull_AlbedoTransparency meta=Hull_MetallicSmoothness "
                                                "roug=Hull_MetallicSmoothness:a! alph=Hull_AlbedoTransparency:a"
                                             << 0;
        QTest::newRow("bare roles") << "albedo normalMap HEIGHT notes" << "Old bricks"
                                    << "base=albedo norm=normalMap bump=HEIGHT" << 1;
    }

    void mapsAreKnownByTheirNames() {
        QFETCH(const QString, files);
        const Scratch scratch;
        for (const std::string& file : wordsOf(files))
            scratch.write("old bricks/textures/" + file + ".png", "x");
        const MapMaterial made = materialFromMaps(scratch / "old bricks/", [](const ImageSource&) {});
        QTEST(QString::fromStdString(made.preset.name), "name");
        QTEST(wiringOf(made.preset.entity), "wiring");
        QTEST(int(made.unused.size()), "unused");
        QCOMPARE(made.mapCount + made.unused.size(), wordsOf(files).size());
    }

    void aGlossMapRendersAsItsInverseRoughness() {
        const auto pictureWith = [](const std::string& file, float value) {
            const Scratch scratch;
            writeImage(scratch / "a_metal.png", {1, 1, {glm::vec4(1)}}, 1);
            writeImage(scratch / file, {1, 1, {glm::vec4(value)}}, 1);
            return glimpseOf(previewOf(materialFromMaps(scratch.path(), bytesInMemory).preset.entity));
        };
        const Picture glossy = pictureWith("a_gloss.png", 0.8f);
        QCOMPARE_LT(distanceBetween(glossy, pictureWith("a_roughness.png", 0.2f)), 0.002);
        QCOMPARE_GT(distanceBetween(glossy, pictureWith("a_roughness.png", 0.8f)), 0.05);
    }

    void anyNameIsSavedInsideTheFolderAndComesBack() {
        const Scratch scratch;
        const fs::path folder = scratch / "materials";
        std::set<std::string> names{"../up", "/", ".", "a/b", "a?b", "A?b", "<b>金</b>\n", std::string(1000, 'x')},
            found;
        for (const std::string& name : names)
            saveUserMaterial(folder, Entity(Kind::Material).set(keys::name, name), Namesake::Refuse);
        for (const Preset& preset : userMaterialsIn(folder).presets)
            found.insert(preset.name);
        QVERIFY(found == names);
        QCOMPARE(QDir(scratch.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{"materials"});
        QCOMPARE(std::size_t(std::distance(fs::directory_iterator(folder), {})), names.size());
    }

    void aStoppedSaveLeavesTheOldMaterial() {
        const Scratch folder;
        Entity material = Entity(Kind::Material).set(keys::name, "Oak").set(roughness, 0.25);
        saveUserMaterial(folder.path(), material, Namesake::Refuse);
        const QStringList before = folder.contents();
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveUserMaterial(folder.path(), material.set(roughness, 1),
                                                             Namesake::Replace, stop.get_token()));
        QCOMPARE(folder.contents(), before);
        QCOMPARE(userMaterialsIn(folder.path()).presets.at(0).entity.get(roughness), 0.25);
    }

    void theCacheGoesByContentAndIsBounded() {
        const Scratch folder, images;
        const ThumbnailCache cache(folder.path().c_str(), 2);
        const auto tiny = [](const Entity& material) {
            return with(previewOf(material), {"render.width=4", "render.height=4", "render.denoise=false"});
        };
        const fs::path image = writeImage(images / "a.png", {1, 1, {glm::vec4(1)}});
        Entity material = Entity(Kind::Material).set(baseColorMap.image, ImageSource::linked(image));
        QVERIFY(cache.find(tiny(material)).isNull());
        const QImage picture = cache.render(tiny(material), {}).image;
        QCOMPARE(cache.find(tiny(material.set(keys::name, "Renamed"))), picture);
        fs::last_write_time(image, fs::last_write_time(image) - std::chrono::hours(1));
        QVERIFY(cache.find(tiny(material)).isNull());

        fs::remove(image);
        VERIFY_CONTAINS(
            cache.render(tiny(material.set(baseColorMap.image, ImageSource::linked(images / "b.png"))), {}).problem,
            "b.png");
        QCOMPARE(folder.contents().size(), 1);
        for (const double value : {0.1, 0.2, 0.3})
            cache.render(tiny(Entity(Kind::Material).set(roughness, value)), {});
        QCOMPARE(folder.contents().size(), 2);
    }
};

QTEST_GUILESS_MAIN(PresetsTest)
#include "presets_test.moc"
