#include "gui/document/clipboard.h"

#include "gui/document/arranging.h"
#include "gui/document/commands.h"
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
    auto read = [clipping = Clipping{type, data->data(type)}, overflow = overflowFile()](const auto&) {
        return concerning("what is on the clipboard", [&] { return unpack(clipping, overflow); });
    };
    document.jobs().addEdit(
        Document::tr("Pasting"), [read] { return read; },
        [&document](const Scene& excerpt) {
            arrangeInBackground(document, Document::tr("Paste"),
                                [excerpt](const Scene& scene, const auto&) { return pasteExcerpt(scene, excerpt); });
        });
}

/// It stands in the line of edits, where a paste finds it done.
void copyNow(Document& document, const std::function<void()>& done) {
    auto write = [scene = document.scene(), nodes = document.selection(), overflow = overflowFile()](const auto&) {
        return pack(excerptOf(scene, nodes), overflow);
    };
    const auto offer = [&document, done](const Clipping& clipping) {
        auto* data = new QMimeData;
        data->setData(clipping.type, clipping.bytes);
        QGuiApplication::clipboard()->setMimeData(data);
        emit document.announced(Document::tr("Copied to the clipboard"));
        done();
    };
    document.jobs().addEdit(Document::tr("Copying"), [write] { return write; }, offer);
}

} // namespace

void copySelection(Document& document) {
    document.withSelection([&document] { copyNow(document, [] {}); });
}

void cutSelection(Document& document) {
    document.withSelection([&document] { copyNow(document, [&document] { deleteSelection(document); }); });
}

void pasteNodes(Document& document) {
    document.inTurn([&document] { pasteNow(document); });
}

} // namespace raystage
