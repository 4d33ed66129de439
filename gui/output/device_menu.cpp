#include "gui/output/device_menu.h"

#include "gui/common/render_device.h"

#include <QActionGroup>
#include <QCoreApplication>

namespace raystage {

void addDeviceMenu(const Workbench& bench) {
    QMenu* menu = bench.menu("render")->addMenu(QCoreApplication::translate("DeviceMenu", "&Device"));
    const std::array texts{QCoreApplication::translate("DeviceMenu", "&Automatic (CPU)"),
                           QCoreApplication::translate("DeviceMenu", "&CPU"),
                           QCoreApplication::translate("DeviceMenu", "NVIDIA &GPU (Untested on Hardware)")};
    static_assert(texts.size() == deviceNames.size());
    auto* group = new QActionGroup(menu);
    const auto showChoice = [group] {
        for (std::size_t index = 0; index < deviceNames.size(); ++index)
            group->actions()[index]->setChecked(deviceNames[index] == RenderDevice::savedName());
    };
    for (std::size_t index = 0; index < deviceNames.size(); ++index) {
        const std::string_view name = deviceNames[index];
        const auto tryOut = [name, showChoice, &jobs = bench.document.jobs()] {
            showChoice(); // the mark moves once the device has answered
            jobs.add(
                QCoreApplication::translate("DeviceMenu", "Starting the device"),
                [name](const std::stop_token&) {
                    const QString refusal = QCoreApplication::translate("DeviceMenu", "The device was not changed");
                    return concerning(refusal.toStdString(), [&] { return describeDevice(name); });
                },
                [name](const std::string&) { RenderDevice::instance().choose(name); });
        };
        group->addAction(addCommand(menu, {"render.device." + QString::fromUtf8(name), texts[index]}, tryOut))
            ->setCheckable(true);
    }
    keepUpToDate(menu, RenderDevice::instance(), &RenderDevice::changed, showChoice);
}

} // namespace raystage
