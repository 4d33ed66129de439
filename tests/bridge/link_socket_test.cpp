#include "plugins/bridge/link_socket.h"
#include "tests/support/scratch.h"

#include <QTest>
#include <sys/socket.h>
#include <unistd.h>

using namespace raystage::bridge;

namespace {
bool isAnotherUser = false;
} // namespace

/// The linker puts this in place of geteuid, since only root could start a process of another user.
extern "C" uid_t pretendedUser() asm("__wrap_geteuid");
uid_t pretendedUser() {
    return getuid() + (isAnotherUser ? 1 : 0);
}

class LinkSocketTest : public QObject {
    Q_OBJECT
private slots:
    void eachEndTurnsAwayAnotherUser() {
        const raystage::Scratch scratch;
        LinkListener listener(scratch / "private/link");
        const Descriptor first = connectTo(listener.path()), second = connectTo(listener.path());
        QVERIFY(listener.accept());

        isAnotherUser = true;
        QVERIFY(!listener.accept());
        char byte = 0;
        QCOMPARE(recv(second.number(), &byte, 1, MSG_DONTWAIT), 0);
        QVERIFY(!connectTo(listener.path()));
    }
};

QTEST_GUILESS_MAIN(LinkSocketTest)
#include "link_socket_test.moc"
