#include "gui/bridge/addon_installer.h"
#include "gui/bridge/live_links.h"
#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/common/theme.h"

#include <QStatusBar>
#include <QToolButton>

namespace raystage {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(LiveLinks)
};

void listen(const Workbench& bench, LiveLinks& links, const std::filesystem::path& socket) {
    try {
        links.listen(socket);
    } catch (const std::exception& failure) {
        showFailure(&bench.window, Text::tr("Live links cannot be accepted. %1").arg(failure.what()));
    }
}

/// A client that connected before the files of the command line were open would lose its scene to them.
void listenOnceOpen(const Workbench& bench, LiveLinks& links, const std::filesystem::path& socket) {
    QMetaObject::invokeMethod(
        &links,
        [bench, &links, socket] {
            if (!bench.document.jobs().isBusy())
                return listen(bench, links, socket);
            QObject::connect(
                &bench.document.jobs(), &JobQueue::changed, &links,
                [bench, &links, socket] { listenOnceOpen(bench, links, socket); }, Qt::SingleShotConnection);
        },
        Qt::QueuedConnection);
}

void addStateButton(const Workbench& bench, LiveLinks& links, QAction* accept) {
    auto* button = new QToolButton;
    button->setObjectName("linkState");
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    button->setPopupMode(QToolButton::InstantPopup);
    button->addAction(accept);
    bench.window.statusBar()->addPermanentWidget(button);
    keepUpToDate(button, links, &LiveLinks::changed, [=, &links] {
        const QString programs = button->fontMetrics().elidedText(links.programs().join(", "), Qt::ElideRight, 200);
        const bool isBroken = programs.isEmpty() && !links.failure().isEmpty();
        const QString idle = isBroken ? Text::tr("Link broken") : Text::tr("Waiting for a link");
        button->setText(programs.isEmpty() ? idle : Text::tr("Linked to %1").arg(withoutMnemonics(programs)));
        button->setIcon(iconNamed(isBroken ? "warning" : "live_link"));
        button->setToolTip(plainToolTip(
            isBroken ? links.failure() : Text::tr("Edits in a linked program, such as Blender, appear here.")));
        button->setVisible(links.isListening());
        accept->setChecked(links.isListening());
    });
}

} // namespace

void installBridge(const Workbench& bench) {
    // `raystage link` asks for this. Programs that the editor starts must not see it.
    const std::filesystem::path asked = qgetenv(bridge::linkVariable).toStdString();
    qunsetenv(bridge::linkVariable);
    const std::filesystem::path socket = asked.empty() ? bridge::defaultLinkSocket() : asked;

    // The links use the viewport, so they must not outlive it.
    auto* links = new LiveLinks(bench, bench.dock("viewportDock"));
    QMenu* menu = bench.menu("tools");
    menu->addSeparator();
    QAction* accept = addCommand(menu, {"tools.acceptLinks", Text::tr("Accept &Live Links")}, [bench, links, socket] {
        if (links->isListening())
            links->stop();
        else
            listen(bench, *links, socket);
    });
    accept->setCheckable(true);
    addCommand(menu, {"tools.installAddon", Text::tr("Install &Blender Add-on…")},
               [bench] { AddonInstaller::start(bench); });
    addStateButton(bench, *links, accept);
    if (!asked.empty())
        listenOnceOpen(bench, *links, socket);
}

} // namespace raystage
