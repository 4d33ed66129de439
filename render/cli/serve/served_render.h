#pragma once

#include "plugins/bridge/connection.h"
#include "plugins/bridge/message.h"

#include <atomic>

namespace raystage::bridge {

/// The one that a `render` or `view` message names. Throws if there is none of that name.
std::string deviceIn(const Message& request);

/// A final render on a thread of its own, which reports to the client. Destroying it cancels it, and waits.
class ServedRender {
public:
    /// Throws if the request makes no sense.
    ServedRender(Connection& connection, const Scene& scene, const Message& request, RequestId id);

    void cancel() { thread_.request_stop(); }
    bool isWanted() const { return !isOver_ && !thread_.get_stop_token().stop_requested(); }

private:
    /// Returns the last answer.
    Frame render(const Scene& scene, const std::stop_token& stop);

    Connection& connection_;
    RequestId id_;
    std::string device_;
    bool wantsPreviews_;
    std::optional<std::vector<std::string>> wantedPasses_; ///< none means all
    std::atomic<bool> isOver_ = false;
    std::jthread thread_;
};

} // namespace raystage::bridge
