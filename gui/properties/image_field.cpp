#include "gui/properties/fields.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "render/image/export.h"
#include "scenegraph/io/files.h"

#include <QPushButton>

namespace raystage {
namespace fs = std::filesystem;
namespace {

FileType imageFiles() {
    FileType type{QObject::tr("Images"), {".tga", ".bmp"}};
    for (const PictureFormat& format : pictureFormats())
        type.extensions.insert(type.extensions.end(), format.extensions.begin(), format.extensions.end());
    return type;
}

void chooseImage(const SharedBinding& binding, QWidget* parent) {
    const Value* value = binding->commonValue();
    const ImageSource current = value ? std::get<ImageSource>(*value) : ImageSource();
    const FileRequest request{toQt(labelOf(binding->property().key)),
                              {imageFiles(), {QObject::tr("All files"), {""}}},
                              current.bytes() ? "" : current.name()};
    chooseFileToRead(parent, request, [binding](const fs::path& file) {
        binding->change(
            [&](const Value&) {
                checkReadable(file);
                return ImageSource::linked(file);
            },
            Step::Separate);
    });
}

QString describe(const Value* value) {
    if (!value)
        return QObject::tr("mixed");
    const auto& image = std::get<ImageSource>(*value);
    if (image.empty())
        return QObject::tr("Choose…");
    return image.bytes() ? QObject::tr("Embedded image") : toQt(fs::path(image.name()).filename().string());
}

} // namespace

Field makeImageField(const SharedBinding& binding) {
    auto* button = new QPushButton;
    button->setObjectName(toQt(binding->property().key));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(button, &QPushButton::clicked, button, [binding, button] { chooseImage(binding, button); });
    return {button, [binding, button] {
                const Value* value = binding->commonValue();
                const ImageSource image = value ? std::get<ImageSource>(*value) : ImageSource();
                const QFontMetrics metrics = button->fontMetrics();
                button->setText(withoutMnemonics(
                    metrics.elidedText(describe(value), Qt::ElideMiddle, 22 * metrics.averageCharWidth())));
                button->setIcon(image.empty() ? QIcon() : iconNamed("image"));
                button->setToolTip(image.empty() || image.bytes() ? QString() : plainToolTip(toQt(image.name())));
            }};
}

} // namespace raystage
