#include "tests/bench/responsiveness_watch.h"

#include "render/stopwatch.h"
#include "scenegraph/schema/error.h"

#include <QThread>
#include <QTimer>

#include <utility>

namespace raystage {
namespace {

double threadSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

} // namespace

bool WatchedApplication::notify(QObject* receiver, QEvent* event) {
    if (!QThread::isMainThread() || depth_ > 0)
        return QApplication::notify(receiver, event);
    finishCounting();
    current_ = {event->type(), receiver->metaObject()->className()};
    const Stopwatch clock;
    ++depth_;
    const bool result = QApplication::notify(receiver, event);
    --depth_;
    longest_ = std::max(longest_, clock.seconds());
    return result;
}

void WatchedApplication::finishCounting() {
    const double now = threadSeconds();
    if (const double used = now - std::exchange(cpuAtStart_, now); used > mostCpu_) {
        mostCpu_ = used;
        costliest_ = current_;
    }
}

std::string WatchedApplication::takeLongest() {
    finishCounting();
    const double wall = 1000 * std::exchange(longest_, 0), cpu = 1000 * std::exchange(mostCpu_, 0);
    std::string verdict;
    if (cpu > 16)
        verdict = fmt::format(" (MISSED: event {} to {})", costliest_.first, costliest_.second);
    else if (wall > 16)
        verdict = " (MISSED by the clock)";
    return fmt::format("GUI thread busy {:4.1f} ms, CPU {:4.1f} ms{}", wall, cpu, verdict);
}

double timeUntil(const std::function<void()>& step, const std::function<bool()>& isDone) {
    const Stopwatch clock;
    bool hasRun = false;
    QMetaObject::invokeMethod(qApp, [&] { step(), hasRun = true; }, Qt::QueuedConnection);
    QTimer heartbeat;
    heartbeat.start(20);
    while (!hasRun || !isDone()) {
        if (clock.seconds() > 300)
            throw Error("the editor does not answer");
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return 1000 * clock.seconds();
}

void idle(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

} // namespace raystage
