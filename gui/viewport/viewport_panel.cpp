#include "gui/viewport/viewport_panel.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/viewport/viewports.h"

#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>
#include <QToolBar>
#include <QToolButton>

namespace raystage {
namespace {

struct ButtonMaker {
    const Workbench& bench;
    Viewports& viewports;
    Viewport& viewport;

    /// An empty name is a separator. A button has its command's name.
    void add(QToolBar* bar, const QStringList& names, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) const {
        for (const QString& name : names) {
            if (name.isEmpty()) {
                bar->addSeparator();
                continue;
            }
            QAction* own = viewports.makeButton(name, viewport);
            QAction* action = own ? own : bench.window.findChild<QAction*>(name);
            bar->addAction(action);
            auto* button = static_cast<QToolButton*>(bar->widgetForAction(action));
            button->setToolButtonStyle(style);
            button->setObjectName(name);
        }
    }
};

QToolBar* makeBar(Qt::Orientation orientation) {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    bar->setOrientation(orientation);
    // Qt's own arrow to the buttons that do not fit is black.
    bar->findChild<QToolButton*>()->setIcon(iconNamed("view_more"));
    return bar;
}

QSpinBox* makeCapBox(Viewport& viewport) {
    auto* box = new QSpinBox;
    box->setObjectName("sampleCap");
    box->setRange(0, int(keys::render::samples.maximum));
    box->setPrefix(Viewports::tr("Cap: "));
    box->setSpecialValueText(Viewports::tr("Cap: as render"));
    box->setToolTip(
        Viewports::tr("The viewport rests once it has this many samples. With 0, it takes as many as a render."));
    box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    box->setKeyboardTracking(false);
    box->setFocusPolicy(Qt::ClickFocus);
    QObject::connect(box, &QSpinBox::valueChanged, &viewport, &Viewport::setSampleCap);
    QObject::connect(&viewport, &Viewport::changed, box, [box, &viewport] {
        if (box->value() != viewport.sampleCap()) // setting it would replace what is being typed
            box->setValue(viewport.sampleCap());
    });
    // Or the digits that choose a view would go on being typed here.
    QObject::connect(box, &QSpinBox::returnPressed, &viewport, qOverload<>(&QWidget::setFocus));
    return box;
}

} // namespace

void layOutViewportPanel(QWidget& panel, const Workbench& bench, Viewports& viewports, Viewport& viewport) {
    const ButtonMaker buttons{bench, viewports, viewport};
    const bool isFirst = &viewport == &bench.viewport;
    const Qt::ToolButtonStyle labelled = isFirst ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly;
    QToolBar *top = makeBar(Qt::Horizontal), *side = makeBar(Qt::Vertical), *pause = makeBar(Qt::Horizontal);
    buttons.add(top, {"view.solid", "view.whitted", "view.path", "", "view.camera"}, labelled);
    buttons.add(top, {"view.lockCamera", "view.setCamera", "", "view.frameAll", "view.guides", "view.region"});
    if (isFirst)
        buttons.add(top, {"", "edit.stage", "render.start"}, labelled);
    buttons.add(side, {"tool.select", "tool.move", "tool.rotate", "tool.scale", "", "tool.local", "tool.middle",
                       "tool.snap", "tool.models", "", "object.drop", "tool.focus", "tool.highlight", "tool.inspect"});
    buttons.add(pause, {"view.pause"});
    pause->layout()->setContentsMargins({});

    QLabel* status = makePlainLabel("viewportStatus");
    QObject::connect(&viewport, &Viewport::changed, status,
                     [status, &viewport] { status->setText(viewport.status()); });
    auto* bottom = new QHBoxLayout;
    bottom->setContentsMargins(0, 1, 2, 1);
    bottom->addWidget(status, 1);
    bottom->addWidget(makeCapBox(viewport));

    auto* layout = new QGridLayout(&panel);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(top, 0, 0, 1, 2);
    layout->addWidget(side, 1, 0);
    layout->addWidget(&viewport, 1, 1);
    layout->addWidget(pause, 2, 0, Qt::AlignCenter);
    layout->addLayout(bottom, 2, 1);
}

} // namespace raystage
