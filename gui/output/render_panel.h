#pragma once

#include "gui/output/final_render.h"

#include <QWidget>

class QLabel;
class QProgressBar;

namespace raystage {

/// The picture of a final render, under its buttons and its progress.
class RenderPanel : public QWidget {
    Q_OBJECT
public:
    RenderPanel(FinalRender& render, const QList<QAction*>& buttons);

private:
    void refresh();
    QString status() const;

    FinalRender& render_;
    QLabel* status_;
    QProgressBar* progress_;
};

} // namespace raystage
