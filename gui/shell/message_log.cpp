#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/shell/installers.h"

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTime>
#include <QTimer>

#include <deque>

namespace raystage {
namespace {

/// All that the document has announced, warned of or failed at, each with its time.
class MessageLog : public QPlainTextEdit {
public:
    explicit MessageLog(Document& source) {
        setObjectName("log");
        setReadOnly(true);
        setFrameShape(NoFrame);
        setMaximumBlockCount(mostLines);
        setPlaceholderText(QObject::tr("News, warnings and failures are listed here."));
        connect(&source, &Document::announced, this, [this](const QString& news) { add({}, {}, news); });
        connect(&source, &Document::failed, this,
                [this](const QString& message) { add(QObject::tr("Failed: "), QColor(255, 110, 100), message); });
        connect(&source, &Document::warned, this, [this](const Warnings& warnings) {
            for (const std::string& warning : warnings)
                add(QObject::tr("Warning: "), accentColor, toQt(warning));
        });
        writeSoon_.setSingleShot(true);
        connect(&writeSoon_, &QTimer::timeout, this, &MessageLog::writeSome);
    }

protected:
    bool event(QEvent* event) override {
        // Here these keys are for the text, not for the scene.
        if (event->type() == QEvent::ShortcutOverride) {
            const auto* key = static_cast<QKeyEvent*>(event);
            event->setAccepted(key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll));
            return true;
        }
        return QPlainTextEdit::event(event);
    }

private:
    static constexpr int mostLines = 10'000, linesAtOnce = 50;

    struct Line {
        QTime time;
        QString level;
        QColor color;
        QString text;
    };

    /// A flood of warnings is written over many turns of the event loop.
    void add(const QString& level, const QColor& color, const QString& text) {
        waiting_.push_back({QTime::currentTime(), level, color, text});
        if (waiting_.size() > mostLines)
            waiting_.pop_front();
        if (writtenThisTurn_ < linesAtOnce)
            writeNext();
        if (!writeSoon_.isActive())
            writeSoon_.start(0);
    }

    void writeSome() {
        for (writtenThisTurn_ = 0; !waiting_.empty() && writtenThisTurn_ < linesAtOnce;)
            writeNext();
        if (writtenThisTurn_ > 0)
            writeSoon_.start(0);
    }

    void writeNext() {
        const Line& line = waiting_.front();
        const bool isAtEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
        QTextCursor cursor(document());
        cursor.movePosition(QTextCursor::End);
        if (!document()->isEmpty())
            cursor.insertBlock();
        for (const auto& [text, color] : {std::pair(line.time.toString() + "  ", palette().placeholderText().color()),
                                          {line.level, line.color},
                                          {line.text, palette().text().color()}}) {
            QTextCharFormat format;
            format.setForeground(color);
            cursor.insertText(text, format);
        }
        if (isAtEnd)
            verticalScrollBar()->setValue(verticalScrollBar()->maximum());
        waiting_.pop_front();
        ++writtenThisTurn_;
    }

    std::deque<Line> waiting_;
    int writtenThisTurn_ = 0;
    QTimer writeSoon_;
};

} // namespace

void installMessageLog(const Workbench& bench) {
    bench.addDock("logDock", QObject::tr("Messages"), new MessageLog(bench.document));
}

} // namespace raystage
