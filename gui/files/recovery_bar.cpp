#include "gui/files/recovery_bar.h"

#include "gui/common/dialogs.h"
#include "gui/common/panel.h"
#include "gui/common/plain_text.h"
#include "gui/common/theme.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

namespace raystage {

RecoveryBar::RecoveryBar(QWidget* parent) : QToolBar(parent), text_(makePlainLabel("recoveryOffer")) {
    setObjectName("recoveryBar");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    auto* sign = new QLabel;
    sign->setPixmap(iconNamed("warning").pixmap(16));
    sign->setMargin(6);
    addWidget(sign);
    auto* wide = new QWidget;
    wide->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(wide);
    row->setContentsMargins({});
    row->addWidget(text_);
    addWidget(wide);

    addWidget(makeButton("recover", tr("Recover"), [this] { emit recoveryWanted(std::shared_ptr(offers_.front())); }));
    addWidget(makeButton("discardRecovery", tr("Discard…"), [this] {
        ask(this, tr("Delete this unsaved work for good?"), QMessageBox::Discard, [this, slot = offers_.front()](auto) {
            slot->clear();
            withdraw(slot);
        });
    }));
    addWidget(makeButton("postponeRecovery", tr("Later"), [this] { withdraw(std::shared_ptr(offers_.front())); }));
    showFirst();
}

void RecoveryBar::withdraw(const std::shared_ptr<RecoverySlot>& slot) {
    std::erase(offers_, slot);
    showFirst();
}

void RecoveryBar::showFirst() {
    if (offers_.empty())
        return hide();
    const std::filesystem::path file = offers_.front()->origin().file;
    const QString time =
        QLocale().toString(QFileInfo(offers_.front()->sceneFile()).lastModified(), QLocale::ShortFormat);
    text_->setText(tr("Raystage ended with unsaved work on “%1”, from %2.")
                       .arg(file.empty() ? tr("Untitled") : toQt(file.stem().string()), time));
    text_->setToolTip(file.empty() ? QString() : plainToolTip(toQt(file.string())));
}

} // namespace raystage
