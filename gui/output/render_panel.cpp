#include "gui/output/render_panel.h"

#include "gui/common/panel.h"
#include "gui/common/plain_text.h"
#include "gui/output/picture_view.h"

#include <QLabel>
#include <QProgressBar>

namespace raystage {

RenderPanel::RenderPanel(FinalRender& render, const QList<QAction*>& buttons)
    : render_(render), status_(makePlainLabel("renderStatus")), progress_(new QProgressBar) {
    auto* view = new PictureView;
    progress_->setObjectName("renderProgress");
    progress_->setFixedWidth(160);
    layOutPanel(*this, buttons, {status_, progress_}, view);
    connect(&render, &FinalRender::changed, this, &RenderPanel::refresh);
    connect(&render, &FinalRender::pictureChanged, view, &PictureView::setPicture);
    refresh();
}

void RenderPanel::refresh() {
    constexpr int steps = 1000;
    const std::optional<Progress>& progress = render_.progress();
    status_->setText(status());
    progress_->setVisible(render_.isRunning());
    progress_->setRange(0, progress ? steps : 0);
    progress_->setValue(progress ? qRound(progress->fraction * steps) : 0);
}

QString RenderPanel::status() const {
    if (render_.isCancelling())
        return tr("Stopping…");
    if (render_.isRunning()) {
        const std::optional<Progress>& progress = render_.progress();
        if (!progress)
            return tr("Preparing the scene…");
        if (progress->isDenoising)
            return tr("Denoising…");
        const QString samples = tr("%1 samples").arg(progress->samples);
        return progress->secondsLeft ? tr("%1 · %2 left").arg(samples, describeDuration(*progress->secondsLeft))
                                     : samples;
    }
    if (!render_.last())
        return tr("Nothing has been rendered yet");
    const RenderResult& result = render_.last()->result;
    return tr("%1 × %2 · %3 samples · %4")
        .arg(result.picture.width)
        .arg(result.picture.height)
        .arg(result.samples)
        .arg(describeDuration(result.seconds));
}

} // namespace raystage
