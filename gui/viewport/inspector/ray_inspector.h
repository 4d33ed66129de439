#pragma once

#include "gui/viewport/viewports.h"

class QLabel;
class QSpinBox;
class QTableView;

namespace raystage {

class RayTable;

/// Lists the rays of one pixel, and has the viewports draw them. They are traced again when the scene is edited.
class RayInspector : public QWidget {
    Q_OBJECT
public:
    /// `pickTool` gets a button.
    RayInspector(Viewports& viewports, QAction* pickTool);

    void pick(Viewport& viewport, QPointF position);
    void clear();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void followSource();
    void ask();
    void showRays(std::vector<TracedRay> rays);
    void draw();

    Viewports& viewports_;
    QPointer<Viewport> source_;
    ViewRequest request_; ///< with the view in which the pixel was picked
    glm::ivec2 pixel_{0};
    int asked_ = 0;
    RayTable* rays_;
    QTableView* table_;
    QSpinBox* sample_;
    QLabel* summary_;
    /// The viewport's own session moves on as the user orbits. This one stays paused, and only answers questions.
    std::optional<ViewSession> session_;
};

} // namespace raystage
