#include "gui/common/render_device.h"

#include "gui/common/user_settings.h"

#include <algorithm>

namespace raystage {
namespace {

constexpr const char* settingsKey = "render/device";

} // namespace

RenderDevice& RenderDevice::instance() {
    static RenderDevice device;
    return device;
}

std::string_view RenderDevice::savedName() {
    const auto* name = std::ranges::find(deviceNames, userSettings().value(settingsKey).toString().toStdString());
    return name == deviceNames.end() ? deviceNames.front() : *name;
}

void RenderDevice::choose(std::string_view name) {
    userSettings().setValue(settingsKey, QString::fromUtf8(name));
    driver_ = driverOf(name);
    emit changed();
}

} // namespace raystage
