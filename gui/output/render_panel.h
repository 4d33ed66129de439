#pragma once

#include "gui/document/document.h"
#include "gui/output/final_render.h"
#include "gui/output/results.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QListView;
class QProgressBar;

namespace raystage {

class PictureView;

/// The result view: a picture under its buttons and its progress, and above its values and the earlier ones.
class RenderPanel : public QWidget {
    Q_OBJECT
public:
    RenderPanel(Document& document, FinalRender& render, Results& results, const QList<QAction*>& buttons);

private:
    QWidget* makeZoomButtons();
    void setUpHistory();
    void choosePass(int item);
    void showProgress();
    void showSubject();
    void showPixel();

    Document& document_;
    FinalRender& render_;
    Results& results_;
    PictureView* view_;
    QLabel *status_, *pixel_;
    QProgressBar* progress_;
    QComboBox* passBox_;
    QListView* history_;
    std::vector<PassView> passes_;
};

} // namespace raystage
