#include "plugins/bridge/link_socket.h"

#include "scenegraph/schema/error.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <cstring>

namespace raystage::bridge {
namespace fs = std::filesystem;
namespace {

void check(bool hasWorked, const fs::path& file) {
    if (!hasWorked)
        throw Error("{}: {}", file.string(), std::strerror(errno));
}

sockaddr_un addressOf(const fs::path& socket) {
    sockaddr_un address{.sun_family = AF_UNIX};
    if (socket.native().size() >= sizeof address.sun_path)
        throw Error("{}: a socket's path must be shorter than {} bytes", socket.string(), sizeof address.sun_path);
    socket.native().copy(address.sun_path, sizeof address.sun_path);
    return address;
}

Descriptor ifOwnUsers(Descriptor connection) {
    ucred peer{};
    socklen_t size = sizeof peer;
    const bool isOwn =
        getsockopt(connection.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
    return isOwn ? std::move(connection) : Descriptor();
}

} // namespace

fs::path defaultLinkSocket() {
    const char* runtime = std::getenv("XDG_RUNTIME_DIR");
    return (runtime && *runtime == '/' ? fs::path(runtime) / "raystage"
                                       : fs::path(fmt::format("/tmp/raystage-{}", geteuid()))) /
           "link";
}

void prepareLinkFolder(const fs::path& socket) {
    addressOf(socket);
    const fs::path folder = socket.parent_path();
    check(mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST, folder);
    struct stat status{};
    check(lstat(folder.c_str(), &status) == 0, folder);
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
        throw Error("{}: the link's folder must be your own, not a symbolic link, and closed to others (mode 700)",
                    folder.string());
}

Descriptor connectTo(const fs::path& socket) {
    const sockaddr_un address = addressOf(socket);
    Descriptor connection(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (connect(connection.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        return Descriptor();
    return ifOwnUsers(std::move(connection));
}

LinkListener::LinkListener(fs::path socket) : path_(std::move(socket)) {
    prepareLinkFolder(path_);
    const fs::path lockFile = path_.string() + ".lock";
    lock_ = Descriptor(open(lockFile.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
    check(bool(lock_), lockFile);
    if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0)
        throw Error("{}: another editor is accepting live links there", path_.string());
    if (fs::is_socket(fs::symlink_status(path_)))
        unlink(path_.c_str());
    else if (fs::exists(fs::symlink_status(path_)))
        throw Error("{}: a file that is not a socket is in the way", path_.string());

    const sockaddr_un address = addressOf(path_);
    socket_ = Descriptor(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    check(socket_ && bind(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
              chmod(path_.c_str(), S_IRUSR | S_IWUSR) == 0 && listen(socket_.number(), SOMAXCONN) == 0,
          path_);
}

LinkListener::~LinkListener() {
    unlink(path_.c_str());
}

Descriptor LinkListener::accept() {
    return ifOwnUsers(Descriptor(accept4(socket_.number(), nullptr, nullptr, SOCK_CLOEXEC)));
}

} // namespace raystage::bridge
