#include "gui/properties/fields.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "render/image/export.h"
#include "scenegraph/io/files.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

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
                              current.bytes() || !current.isFile() ? "" : current.name()};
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
    if (!image.isFile())
        return toQt(labelOf(image.name()));
    return image.bytes() ? QObject::tr("Embedded image") : toQt(fs::path(image.name()).filename().string());
}

QToolButton* makeMenuButton(const SharedBinding& binding, const QString& suffix, const QString& icon,
                            const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName(toQt(binding->property().key) + suffix);
    button->setIcon(iconNamed(icon));
    button->setToolTip(tip);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    for (const std::string_view name : patternNames)
        button->menu()->addAction(toQt(labelOf(name)), button, [binding, name] {
            binding->change([&](const Value&) { return ImageSource::ofPattern(name); }, Step::Separate);
        });
    return button;
}

} // namespace

QWidget* makeAddMapButton(const SharedBinding& binding) {
    QToolButton* button = makeMenuButton(binding, ".add", "image", QObject::tr("Multiply by an image or a pattern"));
    auto* image = new QAction(QObject::tr("Image…"), button);
    QObject::connect(image, &QAction::triggered, button, [binding, button] { chooseImage(binding, button); });
    button->menu()->insertAction(button->menu()->actions().front(), image);
    button->setAutoRaise(true);
    button->setStyleSheet("::menu-indicator { image: none }");
    button->setFixedSize(22, 20);
    return button;
}

Field makeImageField(const SharedBinding& binding) {
    auto* button = new QPushButton;
    button->setObjectName(toQt(binding->property().key));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(button, &QPushButton::clicked, button, [binding, button] { chooseImage(binding, button); });
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(button, 1);
    if (binding->property().takesPatterns)
        row->addWidget(makeMenuButton(binding, ".pattern", "grid", QObject::tr("Use a pattern")));
    return {row->parentWidget(), [binding, button] {
                const Value* value = binding->commonValue();
                const ImageSource image = value ? std::get<ImageSource>(*value) : ImageSource();
                const QFontMetrics metrics = button->fontMetrics();
                button->setText(withoutMnemonics(
                    metrics.elidedText(describe(value), Qt::ElideMiddle, 22 * metrics.averageCharWidth())));
                button->setIcon(image.empty() ? QIcon() : iconNamed("image"));
                button->setToolTip(!image.isFile() || image.bytes() ? QString() : plainToolTip(toQt(image.name())));
            }};
}

} // namespace raystage
