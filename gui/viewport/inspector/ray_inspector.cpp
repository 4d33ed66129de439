#include "gui/viewport/inspector/ray_inspector.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/viewport/inspector/ray_table.h"
#include "render/compile/sample_counts.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QHideEvent>
#include <QLabel>
#include <QSpinBox>
#include <QTableView>
#include <QToolButton>

namespace raystage {
namespace {

/// Solid mode has no rays worth a look, so it stands for the mode that a render would use.
Mode modeToInspect(const ViewRequest& request) {
    const Mode mode = request.mode == Mode::Solid ? request.scene.render().get(keys::render::mode) : request.mode;
    return mode == Mode::Solid ? Mode::Path : mode;
}

} // namespace

RayInspector::RayInspector(Viewports& viewports, QAction* pickTool)
    : viewports_(viewports), rays_(new RayTable(this)), table_(new QTableView), sample_(new QSpinBox),
      summary_(makePlainLabel("raySummary")) {
    auto *pickButton = new QToolButton, *clearButton = new QToolButton;
    pickButton->setDefaultAction(pickTool);
    clearButton->setObjectName("clearRays");
    clearButton->setText(tr("Clear"));
    clearButton->setIcon(iconNamed("close"));
    sample_->setObjectName("raySample");
    sample_->setPrefix(tr("Sample "));
    sample_->setMinimum(1);
    sample_->setWrapping(true);
    sample_->setToolTip(tr("A pixel is the mean of its samples. Step through them to see how they differ."));
    table_->setObjectName("rayTable");
    table_->setModel(rays_);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setResizeContentsPrecision(32);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);

    auto* top = new QHBoxLayout;
    top->setSpacing(6);
    for (QToolButton* button : {pickButton, clearButton}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(true);
        top->addWidget(button);
    }
    top->addWidget(sample_);
    top->addWidget(summary_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 0);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(table_);

    connect(clearButton, &QToolButton::clicked, this, &RayInspector::clear);
    connect(sample_, &QSpinBox::valueChanged, this, &RayInspector::ask);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RayInspector::draw);
    connect(&viewports, &Viewports::changed, this, &RayInspector::followSource);
    connect(&viewports.current().document(), &Document::replaced, this, &RayInspector::clear);
    clear();
}

void RayInspector::pick(Viewport& viewport, QPointF position) {
    if (!viewport.shown().frame)
        return;
    if (!session_) {
        const auto fail = [this](const std::string& message) {
            QMetaObject::invokeMethod(this, [this, message] { summary_->setText(toQt(message)); });
        };
        session_.emplace(ViewSession::Listener{[](const auto&) {}, fail}).setPaused(true);
    }
    source_ = &viewport;
    request_ = viewport.shown().frame->request;
    request_.mode = modeToInspect(request_);
    pixel_ = viewport.imagePixelAt(position);
    ask();
}

void RayInspector::clear() {
    source_ = nullptr;
    session_.reset();
    ++asked_;
    rays_->setRays(Scene(), {});
    sample_->setEnabled(false);
    summary_->setText(tr("Choose Inspect Rays, and click a pixel in a viewport."));
    draw();
}

void RayInspector::hideEvent(QHideEvent* event) {
    // Closing the dock takes the rays away, but minimising the window or floating the dock does not.
    if (!event->spontaneous())
        QTimer::singleShot(0, this, [this] {
            if (!isVisible())
                clear();
        });
}

void RayInspector::followSource() {
    if (!source_)
        return;
    const ViewRequest now = source_->request();
    if (now.scene == request_.scene && modeToInspect(now) == request_.mode)
        return;
    request_.scene = now.scene;
    request_.mode = modeToInspect(now);
    ask();
}

void RayInspector::ask() {
    if (!session_)
        return;
    const QSignalBlocker quiet(sample_);
    sample_->setEnabled(true);
    sample_->setMaximum(targetSamples(request_.scene, request_.mode));
    sample_->setSuffix(tr(" of %1").arg(sample_->maximum()));
    session_->post(request_);
    session_->inspect((glm::dvec2(pixel_) + 0.5) / glm::dvec2(request_.width, request_.height), sample_->value() - 1,
                      [this, question = ++asked_](const std::vector<TracedRay>& rays) {
                          QMetaObject::invokeMethod(this, [=, this] {
                              if (question == asked_)
                                  showRays(rays);
                          });
                      });
}

void RayInspector::showRays(std::vector<TracedRay> rays) {
    glm::dvec3 sum(0);
    for (const TracedRay& ray : rays)
        sum += ray.contribution;
    summary_->setText(tr("Pixel %1, %2 · %3 · sum %4")
                          .arg(pixel_.x)
                          .arg(pixel_.y)
                          .arg(request_.mode == Mode::Whitted ? tr("Whitted") : tr("Path"), RayTable::describe(sum)));
    rays_->setRays(request_.scene, std::move(rays));
    draw();
}

void RayInspector::draw() {
    const int chosen = table_->selectionModel()->selectedRows().value(0).row();
    viewports_.showRays(rays_->rays().empty() ? nullptr : std::make_shared<const RayDrawing>(rays_->rays(), chosen));
}

} // namespace raystage
