#pragma once

#include "render/engine/devices.h"

#include <QObject>

#include <atomic>

namespace raystage {

/// Where viewports and final renders are traced. It is a setting of the user's, since scenes move between machines.
class RenderDevice : public QObject {
    Q_OBJECT
public:
    static RenderDevice& instance();

    /// One of `deviceNames`, as it is saved.
    static std::string_view savedName();
    void choose(std::string_view name);
    /// May be called from any thread.
    const cuda::Driver* driver() const { return driver_; }

signals:
    void changed();

private:
    RenderDevice() = default;

    std::atomic<const cuda::Driver*> driver_ = driverOf(savedName());
};

} // namespace raystage
