#pragma once

#include "gui/outliner/outliner.h"
#include "tests/gui/viewport/hands.h"

namespace raystage::yard {

using keys::node::position;

inline constexpr unsigned count = 6000;
inline constexpr Id first{10}, last = first + (count - 1), paint{3};

/// So many boxes in a square that whatever touches all of them goes to a worker. Only the last is turned.
inline Edits manyBoxes() {
    Edits edits{Add{Entity(Kind::Material, paint).set(keys::name, "Paint")}};
    for (unsigned number = 0; number < count; ++number) {
        const unsigned row = number / 80;
        edits.emplace_back(boxAt(first + number, fmt::format("Box {}", number), {2 * (number % 80), 2 * row, 0}));
    }
    edits.emplace_back(setTo(last, keys::node::rotation, {0, 0, 30}));
    return edits;
}

struct Yard : Editor {
    Hands hands{*this, manyBoxes()};
    Outliner& outliner = find<Outliner>();
    OutlinerModel& rows = *outliner.findChild<OutlinerModel*>();
    History& history = document.history();

    Yard() { settle(); }

    void settle() {
        waitForJobs();
        QTRY_VERIFY(!rows.isListing());
    }

    double heightOf(Id node) const { return scene().at(node).get(position).z; }
    bool isVisible(Id node) const { return scene().at(node).get(keys::node::visible); }

    void selectCorner() const {
        const QRect view = hands.viewport.rect();
        hands.drag(view.bottomLeft() + QPoint(2, -2), view.center());
    }
};

} // namespace raystage::yard
