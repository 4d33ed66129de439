#pragma once

#include <array>
#include <atomic>
#include <csignal>

namespace raystage {

/// While one lasts, a request to end the program waits. Where files cannot be written without a name, as on NFS, that
/// lets a temporary one be swapped in or removed.
class HeldSignals {
public:
    HeldSignals() {
        for (std::size_t place = 0; place < signals.size(); ++place)
            before_[place] = std::signal(signals[place], [](int signal) { received = signal; });
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() {
        for (std::size_t place = 0; place < signals.size(); ++place)
            std::signal(signals[place], before_[place]);
        if (const int signal = received.exchange(0); signal != 0)
            std::raise(signal);
    }

private:
    static constexpr std::array signals{SIGHUP, SIGINT, SIGTERM};
    static inline std::atomic<int> received = 0;
    std::array<void (*)(int), signals.size()> before_{};
};

} // namespace raystage
