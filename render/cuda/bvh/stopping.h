#pragma once

#include "scenegraph/schema/error.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <stop_token>

namespace raystage::bvh {

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw Cancelled();
}

/// For one parallel step. Bound to its caller's context, it would return half done whenever that is cancelled.
struct Uninterrupted {
    tbb::task_group_context context{tbb::task_group_context::isolated};
};

/// For a short step at each index, on all threads.
template <class Step>
void forEachIndex(std::size_t count, const std::stop_token& stop, Step step) {
    constexpr std::size_t grain = 2048;
    const auto run = [&](const tbb::blocked_range<std::size_t>& some) {
        throwIfStopped(stop);
        for (std::size_t index = some.begin(); index < some.end(); ++index)
            step(index);
    };
    if (count <= grain) {
        run({0, count});
        return;
    }
    Uninterrupted loop;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain), run, tbb::simple_partitioner(), loop.context);
}

} // namespace raystage::bvh
