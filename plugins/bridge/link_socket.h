#pragma once

#include "plugins/bridge/descriptor.h"

#include <filesystem>

// The local socket of the live link, which only its owner's processes can use.
namespace raystage::bridge {

/// An editor that finds a path in this variable listens there.
inline constexpr const char* linkVariable = "RAYSTAGE_LINK";

std::filesystem::path defaultLinkSocket();

/// Makes the socket's folder if need be. Throws unless it is the user's own and closed to others, and the path is short
/// enough for a socket.
void prepareLinkFolder(const std::filesystem::path& socket);

/// None if nothing of this user's listens there.
Descriptor connectTo(const std::filesystem::path& socket);

class LinkListener {
public:
    /// Takes over a socket that a dead editor left. Throws if a live one has it.
    explicit LinkListener(std::filesystem::path socket);
    ~LinkListener();

    const std::filesystem::path& path() const { return path_; }
    /// Readable when a client waits.
    int descriptor() const { return socket_.number(); }
    /// Does not wait. None if there is no client, or if it is another user's, which is turned away.
    Descriptor accept();

private:
    std::filesystem::path path_;
    Descriptor lock_, socket_;
};

} // namespace raystage::bridge
