#pragma once

#include "scenegraph/schema/error.h"

#include <tbb/parallel_for.h>

#include <cstdint>
#include <stop_token>
#include <vector>

namespace raystage {

/// Calls work(index) in parallel. Throws Cancelled after a stop.
template <class Work>
void forEachUnlessStopped(std::uint32_t count, const std::stop_token& stop, Work work) {
    tbb::parallel_for(0u, count, [&](std::uint32_t index) {
        if (!stop.stop_requested())
            work(index);
    });
    if (stop.stop_requested())
        throw Cancelled();
}

/// Calls work(index, list) in the same way, and joins the lists in the order of their indices.
template <class Item, class Work>
std::vector<Item> inOrder(std::uint32_t count, const std::stop_token& stop, Work work) {
    std::vector<std::vector<Item>> lists(count);
    forEachUnlessStopped(count, stop, [&](std::uint32_t index) { work(index, lists[index]); });
    std::vector<Item> all;
    for (const std::vector<Item>& list : lists)
        all.insert(all.end(), list.begin(), list.end());
    return all;
}

} // namespace raystage
