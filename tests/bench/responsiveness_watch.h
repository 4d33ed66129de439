#pragma once

#include <QApplication>

#include <functional>

namespace raystage {

/// Notes the longest that the GUI thread spent on one event: by the clock, and by its own CPU time, which other
/// programs do not lengthen. The latter includes freeing the event.
class WatchedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;
    /// Describes those since the last call.
    std::string takeLongest();

private:
    void finishCounting();

    int depth_ = 0;
    double longest_ = 0, mostCpu_ = 0, cpuAtStart_ = 0;
    std::pair<int, const char*> current_{0, ""}, costliest_ = current_; ///< an event's type, and its receiver's class
};

/// Runs a step as an event of its own, and then the event loop until it has had its effect. Returns milliseconds.
double timeUntil(const std::function<void()>& step, const std::function<bool()>& isDone);
void idle(int milliseconds);

} // namespace raystage
