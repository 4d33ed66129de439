#include "gui/output/render_panel.h"

#include "gui/common/actions.h"
#include "gui/common/panel.h"
#include "gui/common/plain_text.h"
#include "gui/output/claimed_keys.h"
#include "gui/output/picture_view.h"
#include "gui/output/setting_box.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListView>
#include <QProgressBar>
#include <QScrollBar>
#include <QToolButton>

namespace raystage {

RenderPanel::RenderPanel(Document& document, FinalRender& render, Results& results, const QList<QAction*>& buttons)
    : document_(document), render_(render), results_(results), view_(new PictureView),
      status_(makePlainLabel("renderStatus")), pixel_(makePlainLabel("pixelValues")), progress_(new QProgressBar),
      passBox_(new QComboBox), history_(new QListView) {
    progress_->setObjectName("renderProgress");
    progress_->setMaximumWidth(140);
    passBox_->setObjectName("renderPass");
    passBox_->setToolTip(tr("The pass to show and save"));
    passBox_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    pixel_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setUpHistory();
    QWidget* exposure = makeSettingBox(document, keys::render::exposure, "renderExposure");
    exposure->setToolTip(tr("Exposure. Changing it needs no new render."));
    exposure->setFixedWidth(84);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(4, 3, 8, 3);
    controls->setSpacing(4);
    for (QWidget* control : QWidgetList{passBox_, exposure, makeZoomButtons()})
        controls->addWidget(control);
    controls->addWidget(pixel_, 1);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(view_, 1);
    column->addLayout(controls);
    column->addWidget(history_);
    layOutPanel(*this, buttons, {status_, progress_}, content);

    connect(passBox_, &QComboBox::activated, this, &RenderPanel::choosePass);
    connect(view_, &PictureView::changed, this, &RenderPanel::showPixel);
    connect(&results, &Results::imageChanged, view_, [this] { view_->setPicture(results_.painted().image); });
    connect(&render, &FinalRender::changed, this, &RenderPanel::showProgress);
    keepUpToDate(this, results, &Results::subjectChanged, [this] { showSubject(); });
}

QWidget* RenderPanel::makeZoomButtons() {
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins({});
    row->setSpacing(0);
    const auto add = [&](const QString& name, const QString& tip, const std::function<void()>& run) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setToolTip(tip);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, run);
        row->addWidget(button);
        return button;
    };
    add("zoomToFit", tr("Show the whole picture (Home)"), [this] { view_->fit(); })->setText(tr("Fit"));
    QToolButton* actual =
        add("zoomToPixels", tr("The zoom. Click for pixel for pixel (1)."), [this] { view_->zoomTo(1); });
    keepUpToDate(actual, *view_, &PictureView::changed,
                 [this, actual] { actual->setText(tr("%1%").arg(qRound(100 * view_->zoom()))); });
    return widget;
}

void RenderPanel::setUpHistory() {
    history_->setObjectName("renderHistory");
    history_->setAccessibleName(tr("Earlier renders"));
    history_->setModel(&results_.history());
    history_->setFlow(QListView::LeftToRight);
    history_->setIconSize(thumbnailSize);
    history_->setSpacing(2);
    history_->setFrameShape(QFrame::NoFrame);
    history_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    history_->setFixedHeight(thumbnailSize.height() + 6 + history_->horizontalScrollBar()->sizeHint().height());
    const auto select = [this](int row) {
        if (row >= 0 && row < results_.history().rowCount())
            results_.select(results_.history().at(row));
    };
    const auto step = [=, this](int by) {
        return [=, this] { select(results_.history().rowOf(results_.current()) + by); };
    };
    connect(history_, &QListView::pressed, this, [select](const QModelIndex& index) { select(index.row()); });
    for (QWidget* widget : std::initializer_list<QWidget*>{history_, view_})
        claimKeys(*widget, {{Qt::Key_Left, step(-1)}, {Qt::Key_Right, step(1)}});
    claimKeys(*history_, {{Qt::Key_Delete, [this] { results_.removeCurrent(); }}});
}

/// The item after the passes asks for more of them.
void RenderPanel::choosePass(int item) {
    if (item < std::ssize(passes_))
        return results_.choosePass(PassView(passes_[item]));
    document_.inTurn([this] {
        document_.apply(tr("Render Passes"), Edits{setTo(Id::Render, keys::render::passes, true)});
        render_.start(document_.scene());
        showSubject();
    });
}

void RenderPanel::showProgress() {
    constexpr int steps = 1000;
    const std::optional<Progress>& progress = render_.progress();
    if (render_.isCancelling())
        status_->setText(tr("Finishing… Cancel again to skip the denoising"));
    else if (render_.isRunning())
        status_->setText(describeProgress(progress));
    else
        status_->setText(results_.current() ? describeRendering(*results_.current())
                                            : tr("Nothing has been rendered yet"));
    progress_->setVisible(render_.isRunning());
    progress_->setRange(0, progress ? steps : 0);
    progress_->setValue(progress ? qRound(progress->fraction * steps) : 0);
    history_->setEnabled(!render_.isRunning());
}

void RenderPanel::showSubject() {
    const Results::Subject subject = results_.subject();
    const std::vector<PassView> basic = PassView::allOf({}),
                                passes = subject.rendering ? PassView::allOf(subject.rendering->result.picture) : basic;
    if (std::exchange(passes_, passes) != passes) {
        passBox_->clear();
        for (const PassView& pass : passes)
            passBox_->addItem(pass.label());
        if (passes == basic)
            passBox_->addItem(tr("Render all passes"));
    }
    passBox_->setCurrentIndex(int(std::ranges::find(passes, subject.pass) - passes.begin()));
    history_->setVisible(results_.history().rowCount() > 1);
    history_->setCurrentIndex(results_.history().index(results_.history().rowOf(results_.current())));
    showProgress();
}

void RenderPanel::showPixel() {
    const Results::Painted& painted = results_.painted();
    const std::optional<QPoint> pixel = view_->hoveredPixel();
    if (!pixel || painted.image.cacheKey() != view_->picture().cacheKey())
        return pixel_->clear();
    const QString values =
        painted.subject.pass.describe(painted.subject.rendering->result.picture, *pixel, painted.maskNames);
    pixel_->setText(
        QStringList{QString("%1, %2").arg(pixel->x()).arg(pixel->y()), values, painted.image.pixelColor(*pixel).name()}
            .join("  ·  "));
}

} // namespace raystage
