#include "gui/common/plain_text.h"
#include "gui/shell/workbench.h"
#include "gui/viewport/new_nodes.h"
#include "gui/viewport/viewport.h"

#include <QCoreApplication>

namespace raystage {
namespace {

void addAddMenu(const Workbench& bench) {
    QMenu* menu = bench.menu("add");
    for (const Family family : {Family::Shape, Family::Light, Family::Camera, Family::Group}) {
        menu->addSeparator();
        for (const KindInfo& info : allKinds()) {
            if (info.family != family || info.kind == Kind::Mesh)
                continue;
            addCommand(menu, {"add." + toQt(info.key), toQt(labelOf(info.key)), {}, toQt(info.key)},
                       [bench, kind = info.kind] {
                           Navigator& navigator = bench.viewport.navigator();
                           if (kind == Kind::Camera)
                               navigator.addCamera();
                           else
                               addNode(bench.document, kind, navigator.orbit(), bench.viewport.shown());
                       });
        }
    }
}

} // namespace

void installPlugins(const Workbench& bench) {
    addAddMenu(bench);
}

} // namespace raystage
