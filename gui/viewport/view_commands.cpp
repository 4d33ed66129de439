#include "gui/viewport/view_commands.h"

#include "gui/viewport/input/interaction.h"
#include "gui/viewport/input/picking.h"
#include "gui/viewport/viewports.h"

namespace raystage {
namespace {

using glm::dvec2;
using glm::dvec3;

bool hasSelection(Viewport& viewport) {
    return !viewport.document().selection().empty();
}

bool hasCamera(Viewport& viewport) {
    return activeCamera(viewport.document().scene());
}

bool isInCamera(Viewport& viewport) {
    return viewport.navigator().isInCamera();
}

ViewCommand modeCommand(const ActionSpec& spec, Mode mode) {
    return {spec, [=](Viewport& viewport) { viewport.setMode(mode); },
            [=](Viewport& viewport) { return viewport.mode() == mode; }};
}

ViewCommand navigatorCommand(const ActionSpec& spec, void (Navigator::*run)(),
                             const std::function<bool(Viewport&)>& isEnabled = {}) {
    return {spec, [=](Viewport& viewport) { (viewport.navigator().*run)(); }, {}, isEnabled};
}

/// Choosing a tool that does not select for a second time leaves it.
ViewCommand toolCommand(const ActionSpec& spec, Tool tool, const QString& help,
                        const std::function<bool(Viewport&)>& isEnabled = {}) {
    const auto isInUse = [=](Viewport& viewport) { return viewport.interaction().tool() == tool; };
    const auto run = [=](Viewport& viewport) {
        if (isInUse(viewport))
            viewport.interaction().leaveTool();
        else
            viewport.interaction().setTool(tool);
    };
    return {spec, run, isInUse, isEnabled, help};
}

ViewCommand settingCommand(const ActionSpec& spec, bool ToolSettings::* setting, const QString& help) {
    return {spec,
            [=](Viewport& viewport) { viewport.interaction().toggle(setting); },
            [=](Viewport& viewport) { return viewport.interaction().settings().*setting; },
            {},
            help};
}

void addDisplayCommands(QMenu* menu, Viewports& viewports) {
    viewports.addCommand(menu, modeCommand({"view.solid", Viewports::tr("&Solid"), "Z", "solid"}, Mode::Solid));
    viewports.addCommand(menu,
                         modeCommand({"view.whitted", Viewports::tr("&Whitted"), "Alt+Z", "whitted"}, Mode::Whitted));
    viewports.addCommand(
        menu, modeCommand({"view.path", Viewports::tr("&Path Traced"), "Shift+Z", "path", Viewports::tr("Path")},
                          Mode::Path));
    viewports.addCommand(menu, {{"view.guides", Viewports::tr("&Grid, Lights and Cameras"), {}, "grid"},
                                [](Viewport& viewport) { viewport.setShowsGuides(!viewport.showsGuides()); },
                                &Viewport::showsGuides});
    const auto isPaused = [](Viewport& viewport) { return viewport.isPausedFor(Viewport::Pause::User); };
    // Elsewhere, Space presses the button that has the focus.
    viewports
        .addCommand(menu, {{"view.pause", Viewports::tr("Pa&use Refining"), "Space", "view_pause"},
                           [=](Viewport& viewport) { viewport.setPaused(Viewport::Pause::User, !isPaused(viewport)); },
                           isPaused})
        ->setShortcutContext(Qt::WidgetShortcut);
    viewports.addCommand(menu,
                         toolCommand({"view.region", Viewports::tr("Set Render &Region"), "Ctrl+B", "view_region"},
                                     Tool::Region, Viewports::tr("Through the camera, it also crops renders.")));
    viewports.addCommand(menu, {{"view.clearRegion", Viewports::tr("Clear Render Region"), "Ctrl+Alt+B"},
                                [](Viewport& viewport) { viewport.setRegion(std::nullopt); },
                                {},
                                [](Viewport& viewport) { return viewport.region().area().has_value(); }});
}

void addViewpoints(QMenu* menu, Viewports& viewports) {
    const auto addSide = [&](const ActionSpec& spec, dvec3 side) {
        viewports.addCommand(menu, {spec, [=](Viewport& viewport) { viewport.navigator().lookFrom(side); }});
    };
    addSide({"view.front", Viewports::tr("&Front"), "1"}, {0, -1, 0});
    addSide({"view.back", Viewports::tr("Bac&k"), "Ctrl+1"}, {0, 1, 0});
    addSide({"view.right", Viewports::tr("&Right"), "3"}, {1, 0, 0});
    addSide({"view.left", Viewports::tr("&Left"), "Ctrl+3"}, {-1, 0, 0});
    addSide({"view.top", Viewports::tr("&Top"), "7"}, {0, 0, 1});
    addSide({"view.bottom", Viewports::tr("&Bottom"), "Ctrl+7"}, {0, 0, -1});
    viewports.addCommand(menu, navigatorCommand({"view.opposite", Viewports::tr("&Opposite Side"), "9"},
                                                &Navigator::lookFromOppositeSide));
    menu->addSeparator();
    const auto isOrthographic = [](Viewport& viewport) { return viewport.navigator().view().isOrthographic; };
    viewports.addCommand(menu,
                         {{"view.orthographic", Viewports::tr("Ortho&graphic"), "5"},
                          [=](Viewport& viewport) { viewport.navigator().setOrthographic(!isOrthographic(viewport)); },
                          isOrthographic});
}

void addSteps(QMenu* menu, Viewports& viewports) {
    constexpr double degrees = 15, share = 0.1, zoom = 1.2;
    const auto addStep = [&](const ActionSpec& spec, auto move, auto amount) {
        viewports.addCommand(menu, {spec, [=](Viewport& viewport) {
                                        viewport.navigator().move([&](Orbit& orbit) { (orbit.*move)(amount); });
                                    }});
    };
    addStep({"view.orbitLeft", Viewports::tr("Orbit Left"), "4"}, &Orbit::turn, dvec2(-degrees, 0));
    addStep({"view.orbitRight", Viewports::tr("Orbit Right"), "6"}, &Orbit::turn, dvec2(degrees, 0));
    addStep({"view.orbitUp", Viewports::tr("Orbit Up"), "8"}, &Orbit::turn, dvec2(0, degrees));
    addStep({"view.orbitDown", Viewports::tr("Orbit Down"), "2"}, &Orbit::turn, dvec2(0, -degrees));
    addStep({"view.panLeft", Viewports::tr("Pan Left"), "Ctrl+4"}, &Orbit::pan, dvec2(-share, 0));
    addStep({"view.panRight", Viewports::tr("Pan Right"), "Ctrl+6"}, &Orbit::pan, dvec2(share, 0));
    addStep({"view.panUp", Viewports::tr("Pan Up"), "Ctrl+8"}, &Orbit::pan, dvec2(0, share));
    addStep({"view.panDown", Viewports::tr("Pan Down"), "Ctrl+2"}, &Orbit::pan, dvec2(0, -share));
    addStep({"view.zoomIn", Viewports::tr("Zoom In"), "+; ="}, &Orbit::zoom, 1 / zoom);
    addStep({"view.zoomOut", Viewports::tr("Zoom Out"), "-"}, &Orbit::zoom, zoom);
}

void addFramingCommands(QMenu* menu, Viewports& viewports) {
    viewports.addCommand(
        menu, navigatorCommand({"view.frameAll", Viewports::tr("Frame &All"), "Home", "frame"}, &Navigator::frameAll));
    viewports.addCommand(menu,
                         navigatorCommand({"view.frameSelected", Viewports::tr("&Frame Selected"), "F; Num+.; Num+,"},
                                          &Navigator::frameSelected, hasSelection));
    addViewpoints(menu->addMenu(Viewports::tr("V&iewpoint")), viewports);
    addSteps(menu->addMenu(Viewports::tr("&Navigate")), viewports);
    menu->addSeparator();
    viewports.addCommand(
        menu, {{"view.camera", Viewports::tr("Look Through &Camera"), "0", "camera", Viewports::tr("Camera")},
               [](Viewport& viewport) { viewport.navigator().lookThroughCamera(!isInCamera(viewport)); },
               isInCamera,
               hasCamera});
    const auto isLocked = [](Viewport& viewport) { return viewport.navigator().isCameraLocked(); };
    viewports.addCommand(menu, {{"view.lockCamera", Viewports::tr("&Lock Camera to View"), "Alt+0", "view_lock"},
                                [=](Viewport& viewport) { viewport.navigator().setCameraLocked(!isLocked(viewport)); },
                                isLocked,
                                hasCamera,
                                Viewports::tr("Orbiting, panning and zooming then move the camera.")});
    viewports.addCommand(menu, navigatorCommand({"view.setCamera", Viewports::tr("Set Camera from &View"), "Ctrl+Alt+0",
                                                 "aim", Viewports::tr("Set Camera")},
                                                &Navigator::setCameraFromView, std::not_fn(isInCamera)));
}

void addTransformCommands(QMenu* menu, Viewports& viewports) {
    const auto addModal = [&](const ActionSpec& spec, Operation operation) {
        viewports.addCommand(menu, {spec,
                                    [=](Viewport& viewport) { viewport.interaction().startTransform(operation); },
                                    {},
                                    [](Viewport& viewport) { return viewport.isInSight() && hasSelection(viewport); }});
    };
    addModal({"object.move", Viewports::tr("Mo&ve"), "G", "tool_move"}, Operation::Move);
    addModal({"object.rotate", Viewports::tr("&Rotate"), "R", "tool_rotate"}, Operation::Rotate);
    addModal({"object.scale", Viewports::tr("S&cale"), "S", "tool_scale"}, Operation::Scale);
    viewports.addCommand(menu, {{"object.drop", Viewports::tr("Drop &to Ground"), "End", "tool_drop"},
                                [](Viewport& viewport) { dropToGround(viewport.document()); },
                                {},
                                hasSelection});
    viewports.addCommand(menu, {{"object.selectModel", Viewports::tr("Select &Whole Model")},
                                [](Viewport& viewport) { selectWholeModels(viewport.document()); },
                                {},
                                hasSelection});
}

void addTools(QMenu* menu, Viewports& viewports) {
    const QString handles = Viewports::tr("Drag a handle of the selection's gizmo.");
    for (const ViewCommand& command :
         {toolCommand({"tool.select", Viewports::tr("&Box Select"), "B", "tool_select"}, Tool::Select,
                      Viewports::tr("Click or drag a box, with no gizmo in the way.")),
          toolCommand({"tool.move", Viewports::tr("&Move Gizmo"), "Shift+G", "tool_move"}, Tool::Move, handles),
          toolCommand({"tool.rotate", Viewports::tr("&Rotate Gizmo"), "Shift+R", "tool_rotate"}, Tool::Rotate, handles),
          toolCommand({"tool.scale", Viewports::tr("&Scale Gizmo"), "Shift+S", "tool_scale"}, Tool::Scale, handles),
          toolCommand({"tool.focus", Viewports::tr("Click to &Focus"), "Shift+F", "tool_focus"}, Tool::Focus,
                      Viewports::tr("Click what the camera should show sharply."), hasCamera),
          toolCommand({"tool.highlight", Viewports::tr("Place &Highlight"), {}, "tool_highlight"}, Tool::Highlight,
                      Viewports::tr("Click a surface, and the selected light moves so that it shines there.")),
          toolCommand({"tool.inspect", Viewports::tr("&Inspect Rays"), {}, "tool_rays"}, Tool::Inspect,
                      Viewports::tr("Click a pixel to see the rays that make it."))})
        viewports.addCommand(menu, command);
    menu->addSeparator();
    for (const ViewCommand& command :
         {settingCommand({"tool.local", Viewports::tr("&Local Axes"), {}, "tool_local"}, &ToolSettings::isLocal,
                         Viewports::tr("Gizmos follow the object's axes, not the world's.")),
          settingCommand(
              {"tool.middle", Viewports::tr("&Pivot at the Middle"), {}, "tool_pivot"}, &ToolSettings::pivotsAtMiddle,
              Viewports::tr("The selection turns and scales about the middle of its shapes, not about its origins.")),
          settingCommand({"tool.snap", Viewports::tr("S&nap"), {}, "tool_snap"}, &ToolSettings::snaps,
                         Viewports::tr("Steps by the grid's spacing, 5° or a tenth. Holding Ctrl does the opposite.")),
          settingCommand(
              {"tool.models", Viewports::tr("Pick &Whole Models"), {}, "tool_models"}, &ToolSettings::picksModels,
              Viewports::tr("A click selects a model, and a double click a part. Otherwise it is the reverse."))})
        viewports.addCommand(menu, command);
}

} // namespace

void addViewCommands(const Workbench& bench, Viewports& viewports) {
    for (const auto& [name, add] : {std::pair("view", &addDisplayCommands),
                                    {"view", addFramingCommands},
                                    {"object", addTransformCommands},
                                    {"tools", addTools}}) {
        bench.menu(name)->addSeparator();
        add(bench.menu(name), viewports);
    }
}

} // namespace raystage
