#include "gui/common/plain_text.h"

#include "gui/common/translations.h"

#include <QLabel>

#include <cmath>

namespace raystage {

QString toQt(std::string_view text) {
    return QString::fromUtf8(text);
}

QString displayName(const Entity& entity) {
    return entity.name().empty() ? schemaLabel(entity.info().key) : toQt(entity.name());
}

QString plainToolTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

QLabel* makePlainLabel(const QString& objectName) {
    auto* label = new QLabel;
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

QString describeDuration(double seconds) {
    const qint64 whole = std::llround(seconds);
    if (whole < 60)
        return QObject::tr("%1 s").arg(seconds, 0, 'f', whole < 10 ? 1 : 0);
    if (whole < 3600)
        return QObject::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
    return QObject::tr("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60, 2, 10, QChar('0'));
}

} // namespace raystage
