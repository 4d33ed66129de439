#pragma once

#include "scenegraph/schema/error.h"

#include <condition_variable>
#include <future>
#include <list>
#include <mutex>
#include <stop_token>

namespace raystage {

/// Waits for work that is slow to notice a stop. After one, it throws Cancelled and leaves the work to end by itself,
/// so the work must own all that it uses. The program's exit waits for it.
template <class Work>
auto awaitUnlessStopped(const std::stop_token& stop, Work work) {
    static std::mutex mutex;
    static std::condition_variable_any ended;
    static std::list<std::future<void>> threads;

    std::packaged_task<decltype(work())()> task(std::move(work));
    auto result = task.get_future();
    const auto isReady = [](const auto& future) {
        return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    std::unique_lock lock(mutex);
    threads.remove_if(isReady);
    threads.push_back(std::async(std::launch::async, [task = std::move(task)]() mutable {
        task();
        task = {}; // the last hold on what the work owns
        const std::scoped_lock endedLock(mutex);
        ended.notify_all();
    }));
    if (!ended.wait(lock, stop, [&] { return isReady(result); }))
        throw Cancelled();
    return result.get();
}

} // namespace raystage
