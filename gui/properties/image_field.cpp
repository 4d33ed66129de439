#include "gui/properties/fields.h"

#include "gui/common/dialogs.h"
#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/common/translations.h"
#include "gui/files/file_types.h"
#include "gui/properties/image_thumbnail.h"
#include "render/image/export.h"
#include "scenegraph/io/file_stamp.h"
#include "scenegraph/io/files.h"

#include <QDropEvent>
#include <QHBoxLayout>
#include <QMenu>
#include <QMimeData>
#include <QPixmapCache>
#include <QPushButton>
#include <QToolButton>
#include <QtConcurrentRun>

namespace raystage {
namespace fs = std::filesystem;
namespace {

FileType imageFiles() {
    FileType type{QObject::tr("Images"), {".tga", ".bmp"}};
    for (const PictureFormat& format : pictureFormats())
        type.extensions.insert(type.extensions.end(), format.extensions.begin(), format.extensions.end());
    return type;
}

void linkImage(Binding& binding, const fs::path& file) {
    binding.change(
        [file](const Value&) {
            checkReadable(file);
            return ImageSource::linked(file);
        },
        Step::Separate, Binding::Basis::Present);
}

/// Lets a widget take one image file. Anything else that is dropped on it goes to the window.
class ImageDrops : public QObject {
public:
    ImageDrops(QWidget& target, SharedBinding binding) : QObject(&target), binding_(std::move(binding)) {
        target.setAcceptDrops(true);
        target.setProperty("takesFileDrops", true);
        target.installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
            return false;
        auto& drop = static_cast<QDropEvent&>(*event);
        const QList<QUrl> urls = drop.mimeData()->urls();
        const fs::path file = urls.size() == 1 ? urls.front().toLocalFile().toStdString() : "";
        if (std::ranges::count(imageFiles().extensions, extensionOf(file)) == 0)
            return false;
        drop.setDropAction(Qt::CopyAction);
        drop.accept();
        if (type == QEvent::Drop)
            linkImage(*binding_, file);
        return true;
    }

private:
    SharedBinding binding_;
};

/// Shows a picture of its image, once a worker has made one.
class ImageButton : public QPushButton {
public:
    ~ImageButton() override { reading_.cancel(); }

    void showImage(const ImageSource& image) {
        const FileStamp stamp = image.isFile() && !image.bytes() ? FileStamp::of(image.name()) : FileStamp();
        const QString key = toQt(image.name()) + '@' + QString::number(stamp.written.time_since_epoch().count());
        if (std::exchange(key_, key) == key)
            return;
        reading_.cancel();
        if (QPixmap known; QPixmapCache::find(key, &known))
            return setIcon(known);
        setIcon(image.empty() ? QIcon() : iconNamed(image.isFile() ? "image" : "grid"));
        if (!image.isFile())
            return;
        reading_ = QtConcurrent::run(thumbnailOf, image);
        reading_.then(this, [this, key](const QImage& thumbnail) {
            const QPixmap picture = QPixmap::fromImage(thumbnail);
            if (!picture.isNull())
                QPixmapCache::insert(key, picture);
            if (key == key_)
                setIcon(picture.isNull() ? iconNamed("warning") : picture);
        });
    }

private:
    QString key_;
    QFuture<QImage> reading_;
};

void chooseImage(const SharedBinding& binding, QWidget* parent) {
    const Value* value = binding->commonValue();
    const ImageSource current = value ? std::get<ImageSource>(*value) : ImageSource();
    const FileRequest request{schemaLabel(binding->property().key),
                              {imageFiles(), allFiles()},
                              current.bytes() || !current.isFile() ? "" : current.name()};
    chooseFileToRead(parent, request, [binding](const fs::path& file) { linkImage(*binding, file); });
}

QString describe(const Value* value) {
    if (!value)
        return QObject::tr("mixed");
    const auto& image = std::get<ImageSource>(*value);
    if (image.empty())
        return QObject::tr("Choose or drop…");
    if (!image.isFile())
        return schemaLabel(image.name());
    return image.bytes() ? QObject::tr("Embedded") : toQt(fs::path(image.name()).filename().string());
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
        button->menu()->addAction(schemaLabel(name), button,
                                  [binding, name] { binding->set(ImageSource::ofPattern(name)); });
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
    new ImageDrops(*button, binding);
    return button;
}

Field makeImageField(const SharedBinding& binding) {
    auto* button = new ImageButton;
    new ImageDrops(*button, binding);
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
                button->setText(withoutMnemonics(metrics.elidedText(
                    describe(value), Qt::ElideMiddle, (image.isFile() ? 14 : 20) * metrics.averageCharWidth())));
                button->setIconSize(image.isFile() ? QSize(32, 32) : QSize(16, 16));
                button->showImage(image);
                button->setToolTip(!image.isFile() || image.bytes() ? QString() : plainToolTip(toQt(image.name())));
            }};
}

} // namespace raystage
