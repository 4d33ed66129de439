#include "gui/output/camera_choice.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/properties/fields.h"
#include "gui/viewport/viewport.h"
#include "scenegraph/model/objects.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace raystage {
namespace {

void activate(const Workbench& bench, Id camera) {
    bench.document.applyInTurn(QObject::tr("Choose Camera"), Edits{setTo(Id::Render, keys::render::camera, camera)});
    bench.document.inTurn([bench] { bench.viewport.navigator().lookThroughCamera(true); });
    bench.dock("viewportDock")->raise();
}

} // namespace

void addCameraCommands(const Workbench& bench, QMenu* menu) {
    QMenu* cameras = menu->addMenu(iconOf(Kind::Camera), QObject::tr("&Active Camera"));
    cameras->setObjectName("camerasMenu");
    QObject::connect(cameras, &QMenu::aboutToShow, cameras, [bench, cameras] {
        const Scene& scene = bench.document.scene();
        cameras->clear();
        for (const Entity* camera : scene.all(Kind::Camera)) {
            QAction* action = cameras->addAction(withoutMnemonics(displayName(*camera)),
                                                 [bench, id = camera->id] { activate(bench, id); });
            action->setCheckable(true);
            action->setChecked(camera == activeCamera(scene));
        }
    });
    QAction* next = addCommand(menu, {"render.nextCamera", QObject::tr("&Next Camera"), "Shift+F11"}, [bench] {
        const std::vector<const Entity*> all = bench.document.scene().all(Kind::Camera);
        const auto place = std::ranges::find(all, activeCamera(bench.document.scene())) - all.begin();
        activate(bench, all[(place + 1) % all.size()]->id);
    });
    keepUpToDate(menu, bench.document, &Document::sceneChanged, [=] {
        next->setEnabled(activeCamera(bench.document.scene()));
        cameras->setEnabled(next->isEnabled());
    });
}

QWidget* makeCameraRow(const Workbench& bench) {
    QComboBox* box = makeComboBox("activeCamera");
    box->setToolTip(QObject::tr("The camera that renders look through"));
    QObject::connect(box, &QComboBox::activated, box, [bench, box] { activate(bench, chosenEntity(*box)); });
    keepUpToDate(box, bench.document, &Document::sceneChanged, [bench, box] {
        const Entity* active = activeCamera(bench.document.scene());
        listEntities(*box, bench.document.scene(), Kind::Camera, QObject::tr("Automatic"),
                     active ? active->id : Id::None);
        box->setEnabled(active);
    });
    auto* add = new QToolButton;
    add->setObjectName("addCameraFromView");
    add->setIcon(iconNamed("camera_from_view"));
    add->setToolTip(QObject::tr("Add a camera where the viewport looks from"));
    QObject::connect(add, &QToolButton::clicked, add, [bench] { bench.viewport.navigator().addCamera(); });
    return inOneRow({new QLabel(QObject::tr("Camera")), box, add});
}

} // namespace raystage
