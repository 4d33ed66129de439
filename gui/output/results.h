#pragma once

#include "gui/common/job_queue.h"
#include "gui/output/passes.h"
#include "gui/output/render_history.h"

namespace raystage {

/// Which picture the result view shows, and how. A worker makes its image.
class Results : public QObject {
    Q_OBJECT
public:
    struct Subject {
        SharedRendering rendering;
        PassView pass;
        Look look;

        bool operator==(const Subject&) const = default;
    };
    struct Painted {
        Subject subject;
        QImage image;
        PassView::MaskNames maskNames;
    };

    explicit Results(QObject* parent);

    RenderHistory& history() { return history_; }
    /// Null if there is none.
    const SharedRendering& current() const { return current_; }
    /// What should be on the screen. Its rendering is a preview, or else the current one.
    Subject subject() const;
    /// What is on the screen, which may lag.
    const Painted& painted() const { return painted_; }

    /// Puts a picture in the history. It is shown if `shows`, or after `followNewest`.
    void add(const FinishedRender& render, bool shows);
    /// Lasts until the user picks a picture or renders one.
    void followNewest() { followsNewest_ = true; }
    void select(const SharedRendering& rendering);
    void removeCurrent();
    /// A render under way covers the current picture, until this is called with null.
    void preview(const SharedRendering& rendering);
    /// A picture that lacks the pass shows its colours.
    void choosePass(const PassView& pass);
    /// Shows pictures with this scene's exposure and view transform from now on.
    void follow(const Scene& scene);

signals:
    void subjectChanged();
    void imageChanged();
    void failed(const QString& message);

private:
    void repaint();
    void present(Painted painted);

    RenderHistory history_;
    SharedRendering current_, preview_;
    bool followsNewest_ = true;
    PassView pass_;
    Scene scene_;
    Subject requested_;
    Painted painted_;
    JobQueue painter_;
};

} // namespace raystage
