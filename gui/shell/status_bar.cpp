#include "gui/shell/status_bar.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include <ranges>

namespace raystage {

StatusBar::StatusBar(Document& document)
    : document_(document), job_(new QWidget), jobTitle_(makePlainLabel("jobTitle")), warnings_(new QToolButton) {
    QLabel* hint = makePlainLabel("navigationHint");
    hint->setText(
        tr("Middle-drag or Alt+drag to orbit  ·  right-drag to pan  ·  wheel to zoom  ·  F3 finds any command"));
    hint->setForegroundRole(QPalette::PlaceholderText);
    addWidget(hint, 1);

    auto* activity = new QProgressBar;
    activity->setRange(0, 0);
    activity->setFixedSize(120, 12);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelJob");
    cancel->setText(tr("Cancel"));
    jobTitle_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(job_);
    row->setContentsMargins({});
    row->addWidget(jobTitle_);
    row->addWidget(activity);
    row->addWidget(cancel);
    addPermanentWidget(job_);
    addMissingFilesButton();

    warnings_->setObjectName("warnings");
    warnings_->setIcon(iconNamed("warning"));
    warnings_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    warnings_->setAutoRaise(true);
    addPermanentWidget(warnings_);
    // A bar that grew with its buttons would resize the viewport, and so restart it.
    setFixedHeight(cancel->sizeHint().height() + 8);
    setSizeGripEnabled(false);

    connect(cancel, &QToolButton::clicked, &document.jobs(), &JobQueue::cancelShown);
    connect(&document.jobs(), &JobQueue::changed, this, &StatusBar::showJob);
    connect(&document, &Document::warned, this, &StatusBar::addWarnings);
    connect(&document, &Document::announced, this, &StatusBar::announce);
    connect(&document, &Document::replaced, this, [this] { setUnread(0); });
    connect(warnings_, &QToolButton::clicked, this, [this] {
        setUnread(0);
        emit logWanted();
    });
    showJob();
    setUnread(0);
}

void StatusBar::addMissingFilesButton() {
    auto* button = new QToolButton;
    button->setObjectName("missingFiles");
    addPermanentWidget(button);
    button->hide();
    connect(button, &QToolButton::clicked, this, &StatusBar::relinkWanted);
    connect(&document_.assets(), &AssetWatcher::changed, button, [this, button] {
        const FileSet& missing = document_.assets().missing();
        QStringList names;
        for (const std::filesystem::path& file : missing | std::views::take(20))
            names << toQt(file.string());
        button->setText(missing.size() == 1 ? tr("Relink 1 missing file…")
                                            : tr("Relink %1 missing files…").arg(missing.size()));
        button->setToolTip(plainToolTip(names.join('\n')));
        button->setVisible(!missing.empty());
    });
}

void StatusBar::announce(const QString& text) {
    showMessage(text, 8000);
}

void StatusBar::showJob() {
    const JobQueue& jobs = document_.jobs();
    job_->setVisible(jobs.isBusy());
    jobTitle_->setText(jobs.isCancelling() ? tr("Stopping…")
                                           : fontMetrics().elidedText(jobs.title(), Qt::ElideMiddle, 300) + "…");
}

void StatusBar::addWarnings(const Warnings& warnings) {
    if (warnings.empty())
        return;
    announce(toQt(warnings.front()).simplified());
    setUnread(unread_ + static_cast<int>(warnings.size()));
}

void StatusBar::setUnread(int count) {
    unread_ = count;
    warnings_->setText(count == 1 ? tr("1 warning") : tr("%1 warnings").arg(count));
    warnings_->setVisible(count > 0);
}

} // namespace raystage
