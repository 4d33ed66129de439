#include "gui/document/clipboard.h"

#include "gui/document/arranging.h"
#include "scenegraph/arrange/copies.h"
#include "scenegraph/arrange/excerpt_bytes.h"
#include "scenegraph/io/files.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QStandardPaths>

namespace raystage {
namespace fs = std::filesystem;
namespace {

// The clipboard hands its bytes over on the GUI threads of both windows. So a large excerpt goes into a file in the
// cache, and the clipboard holds only its digest.
constexpr auto excerptType = "application/x-raystage-excerpt", digestType = "application/x-raystage-excerpt-digest";
constexpr std::size_t mostBytesOnClipboard = 1 << 20;

struct Clipping {
    QString type;
    QByteArray bytes;
};

fs::path overflowFile() {
    return fs::path(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString()) /
           "raystage/clipboard/excerpt";
}

Clipping pack(const Scene& excerpt, const fs::path& overflow) {
    const std::string bytes = encodeExcerpt(excerpt);
    if (bytes.size() <= mostBytesOnClipboard) {
        std::error_code absent;
        fs::remove(overflow, absent);
        return {excerptType, QByteArray::fromStdString(bytes)};
    }
    fs::create_directories(overflow.parent_path());
    fs::permissions(overflow.parent_path(), fs::perms::owner_all);
    writeAtomically(overflow, bytes);
    return {digestType, QByteArray::fromStdString(digestOfBytes(bytes))};
}

Scene unpack(const Clipping& clipping, const fs::path& overflow) {
    if (clipping.type == excerptType)
        return decodeExcerpt(QByteArrayView(clipping.bytes));
    const std::string bytes = readFile(overflow);
    if (digestOfBytes(bytes) != clipping.bytes.toStdString())
        throw Error("something else has been copied since; copy the objects again");
    return decodeExcerpt(bytes);
}

void pasteNow(Document& document) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    const QString type = data && data->hasFormat(digestType) ? digestType : excerptType;
    if (!data || !data->hasFormat(type))
        return emit document.announced(Document::tr("The clipboard holds no objects"));
    const auto read = [clipping = Clipping{type, data->data(type)}, overflow = overflowFile()](const auto&) {
        return concerning("what is on the clipboard", [&] { return unpack(clipping, overflow); });
    };
    document.jobs().add(Document::tr("Pasting"), read, [&document](const Scene& excerpt) {
        arrangeInBackground(document, Document::tr("Paste"),
                            [excerpt](const Scene& scene, const auto&) { return pasteExcerpt(scene, excerpt); });
    });
}

} // namespace

void copySelection(Document& document) {
    const auto write = [scene = document.scene(), nodes = document.selection(),
                        overflow = overflowFile()](const auto&) { return pack(excerptOf(scene, nodes), overflow); };
    document.jobs().add(Document::tr("Copying"), write, [&document](const Clipping& clipping) {
        auto* data = new QMimeData;
        data->setData(clipping.type, clipping.bytes);
        QGuiApplication::clipboard()->setMimeData(data);
        emit document.announced(Document::tr("Copied to the clipboard"));
    });
}

void pasteNodes(Document& document) {
    // In its turn, as a copy may still be on its way to the clipboard.
    document.jobs().add(
        Document::tr("Pasting"), [](const auto&) { return true; }, [&document](bool) { pasteNow(document); });
}

} // namespace raystage
