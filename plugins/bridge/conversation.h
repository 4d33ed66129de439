#pragma once

#include "plugins/bridge/client_scene.h"

namespace raystage::bridge {

struct Client {
    std::string program;
    std::string source;   ///< tells its keys from another client's
    bool resumes = false; ///< whether it connects by itself, and not at its user's word
};

/// The program that a client talks to. Whatever these throw is answered with an error, and the conversation goes on.
class Host {
public:
    virtual ~Host() = default;

    /// "server" or "editor".
    virtual std::string role() const = 0;
    virtual void welcome(const Client& client) = 0;
    virtual void apply(const EditBatch& batch) = 0;
    virtual void save(const std::filesystem::path& file) = 0;

    enum class Outcome { Unknown, Done, AnswersLater };
    /// For the types of message that not every host has.
    virtual Outcome handle(const std::string& /*type*/, const Message& /*message*/, RequestId /*id*/) {
        return Outcome::Unknown;
    }
};

/// The devices that a render can ask for.
inline constexpr std::array<std::string_view, 2> devices{"cpu", "cuda"};

/// Handles a client's messages until it closes the stream. Throws if it breaks the protocol, or if `receive` throws;
/// the caller then sends a `byeFrame`.
void converse(Host& host, const std::function<std::optional<Frame>()>& receive, const std::function<void(Frame)>& send);

Frame byeFrame(std::string_view message);

} // namespace raystage::bridge
