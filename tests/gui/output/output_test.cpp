#include "tests/gui/output/output_test.h"

#include "tests/support/scenes.h"

#include <QAbstractItemView>

using namespace raystage;

const std::string OutputTest::redAndBlue = R"("variants": [{"name": "Red", "objects": ["Box"], "materials": ["Paint"]},
                                              {"name": "Blue", "objects": ["Box"], "materials": ["Sky"]}],)";
const std::vector<std::string> OutputTest::endless{"render.samples=1000000", "render.noise_threshold=0"};

void OutputTest::loadBox(Editor& editor, const std::string& sections, const std::vector<std::string>& changes) {
    const Scene scene = sceneFrom(sections + R"(
        "render": {"width": 32, "height": 24, "samples": 1, "denoise": false, "filter": "box", "view_transform": "standard"},
        "world": {"environment": "none"},
        "materials": [{"name": "Paint", "emission": [0.25, 0, 0]}, {"name": "Sky", "emission": [0, 0, 0.25]}],
        "nodes": [{"type": "box", "name": "Box", "materials": ["Paint"]},
                  {"type": "camera", "name": "Top", "position": [0, 0, 4]},
                  {"type": "camera", "name": "Away", "position": [20, 0, 4]}])");
    editor.window.resize(1050, 700);
    editor.document.replace(with(scene, changes), {editor.scratch / "box.raystage"});
    editor.viewport().setMode(Mode::Solid);
}

void OutputTest::pickFolder(Editor& editor, const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    editor.chooseFile(folder);
}

QTEST_MAIN(OutputTest)
