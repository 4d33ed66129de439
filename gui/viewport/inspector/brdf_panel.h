#pragma once

#include "gui/viewport/viewports.h"

class QComboBox;
class QLabel;
class QSlider;

namespace raystage {

class PolarPlot;

/// Plots how a material of the selection reflects light, as the current viewport's tracer sees it.
class BrdfPanel : public QWidget {
    Q_OBJECT
public:
    explicit BrdfPanel(Viewports& viewports);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listMaterials();
    void showMaterials(const std::vector<std::pair<Id, QString>>& materials);
    void plot();

    Viewports& viewports_;
    Document& document_;
    Mode mode_ = Mode::Path;
    std::vector<std::pair<Id, QString>> listed_;
    QComboBox* material_;
    QSlider* incidence_;
    QLabel *angle_, *caption_;
    PolarPlot* plot_;
    JobQueue lister_;
};

} // namespace raystage
