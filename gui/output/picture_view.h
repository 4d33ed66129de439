#pragma once

#include "gui/common/job_queue.h"

#include <QImage>
#include <QWidget>

namespace raystage {

/// Shows a picture whole, and never larger than pixel for pixel.
class PictureView : public QWidget {
    Q_OBJECT
public:
    PictureView();

    const QImage& picture() const { return picture_; }
    void setPicture(const QImage& picture);
    QSize minimumSizeHint() const override { return {160, 120}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent*) override { shrink(); }

private:
    QSize fittedSize() const;
    void shrink();

    QImage picture_, shrunk_;
    JobQueue shrinker_;
};

} // namespace raystage
