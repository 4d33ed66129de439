#include "render/cuda/bvh/refitter.h"

namespace raystage::bvh {

Refitter::Refitter(WideTree& tree)
    : slotBoxes_(std::move(tree.slotBoxes)), seats_(std::move(tree.seats)), box_(tree.box) {
    for (const WideTree::Placed& placed : tree.placed)
        placedByPart_.emplace(placed.item.part, placed);
    for (const SlotBoxes& boxes : slotBoxes_)
        for (const Box& box : boxes)
            area_ += box.area();
    areaWhenBuilt_ = area_;
}

const WideTree::Placed* Refitter::find(uint32_t part) const {
    const auto found = placedByPart_.find(part);
    return found == placedByPart_.end() ? nullptr : &found->second;
}

void Refitter::setBox(WideTree::Seat seat, const Box& box) {
    Box& kept = slotBoxes_[seat.node][seat.slot];
    area_ += double(box.area()) - kept.area();
    kept = box;
    stale_.insert(seat.node);
}

Box Refitter::refit(std::span<kernel::BvhNode> nodes) {
    while (!stale_.empty()) { // children first
        const uint32_t node = stale_.extract(stale_.begin()).value();
        const Box box = quantise(slotBoxes_[node], nodes[node]);
        if (node == 0)
            box_ = box;
        else
            setBox(seats_[node], box);
    }
    return box_;
}

bool Refitter::isWorn() const {
    return area_ > 1.3 * areaWhenBuilt_;
}

} // namespace raystage::bvh
