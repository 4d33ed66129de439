#include "gui/output/save_image.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "render/image/export.h"

namespace raystage {
namespace fs = std::filesystem;

void saveImage(QWidget* parent, Document& document, const std::shared_ptr<const Rendering>& rendering,
               const std::function<void(const fs::path&)>& done) {
    FileRequest request{QObject::tr("Save Image"), {}, document.file().parent_path() / document.title().toStdString()};
    std::vector<BitDepth> depths;
    const BitDepth preferred = document.scene().render().get(keys::render::bitDepth);
    for (const PictureFormat& format : pictureFormats()) {
        const std::vector<std::string> extensions(format.extensions.begin(), format.extensions.end());
        const QString name = toQt(format.name);
        if (format.hasSixteenBits && !format.isLinear) {
            request.types.push_back({QObject::tr("%1, 8 bit").arg(name), extensions});
            request.types.push_back({QObject::tr("%1, 16 bit").arg(name), extensions});
            depths.insert(depths.end(), {BitDepth::Eight, BitDepth::Sixteen});
        } else {
            request.types.push_back({name, extensions});
            depths.push_back(BitDepth::Eight);
        }
    }
    request.firstType = std::ranges::find(depths, preferred) - depths.begin();

    chooseFileToWrite(parent, request, [&document, rendering, depths, done](const fs::path& file, std::size_t type) {
        const ExportOptions options{rendering->lookUnder(document.scene()), depths[type]};
        document.jobs().add(
            QObject::tr("Saving %1").arg(toQt(file.filename().string())),
            [rendering, file, options](const auto&) {
                exportPicture(rendering->result.picture, file, options);
                return file;
            },
            done, LateResult::Keep);
    });
}

} // namespace raystage
