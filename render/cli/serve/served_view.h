#pragma once

#include "plugins/bridge/connection.h"
#include "plugins/bridge/message.h"
#include "render/engine/view_session.h"

namespace raystage::bridge {

/// A view that is refined for a client, which is sent one frame at a time.
class ServedView {
public:
    explicit ServedView(Connection& connection);

    /// Takes a `view` message. Throws, and goes on as it was, if that makes no sense.
    void look(const Message& message, RequestId id, const Scene& scene);
    void show(const Scene& scene);
    void allowFrame();

private:
    void receive(std::shared_ptr<const ViewFrame> frame);
    void sendIfAllowed();

    struct Asked {
        ViewRequest request; ///< with an empty scene
        RequestId id;
    };

    Connection& connection_;
    std::mutex mutex_;
    std::deque<Asked> asked_; ///< from the one that the newest frame shows
    std::shared_ptr<const ViewFrame> unsent_;
    bool isFrameAllowed_ = true;
    ViewSession session_;
};

} // namespace raystage::bridge
