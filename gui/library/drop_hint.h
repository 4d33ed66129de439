#pragma once

#include "gui/library/drop_target.h"

#include <QImage>
#include <QWidget>

namespace raystage {

/// Lies over a drop's target, marks it, and says what the drop will do. Its accessible name holds those words.
class DropHint : public QWidget {
public:
    DropHint(const DropTarget& target, const QString& text);

    const DropTarget& target() const { return target_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    DropTarget target_;
    QImage mask_; ///< of a slot's pixels
};

} // namespace raystage
