#pragma once

#include "scenegraph/io/recovery.h"

#include <QToolBar>

class QLabel;

namespace raystage {

/// Offers the work of editors that crashed, one scene at a time. It is hidden when there is none, and blocks nothing.
class RecoveryBar : public QToolBar {
    Q_OBJECT
public:
    explicit RecoveryBar(QWidget* parent);

    /// Stops offering it.
    void withdraw(const std::shared_ptr<RecoverySlot>& slot);

signals:
    void recoveryWanted(const std::shared_ptr<raystage::RecoverySlot>& slot);

private:
    void showFirst();

    std::vector<std::shared_ptr<RecoverySlot>> offers_ = RecoverySlot::abandoned();
    QLabel* text_;
};

} // namespace raystage
