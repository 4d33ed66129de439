#include "gui/common/theme.h"

#include "gui/common/plain_text.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace raystage {
namespace {

/// Fusion, less the parts of it that vanish on a dark palette.
class DarkStyle : public QProxyStyle {
public:
    DarkStyle() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override {
        switch (icon) {
        case SP_ArrowBack:
            return iconNamed("back");
        case SP_ArrowForward:
        case SP_ToolBarHorizontalExtensionButton:
            return iconNamed("forward");
        case SP_FileDialogToParent:
            return iconNamed("up");
        case SP_TitleBarCloseButton:
            return iconNamed("close");
        case SP_TitleBarNormalButton:
            return iconNamed("float");
        default:
            return QProxyStyle::standardIcon(icon, option, widget);
        }
    }

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap, const QStyleOption* option) const override {
        return mode == QIcon::Selected ? pixmap : QProxyStyle::generatedIconPixmap(mode, pixmap, option);
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        return metric == PM_DockWidgetSeparatorExtent ? 4 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element == PE_IndicatorDockWidgetResizeHandle) {
            const bool isHovered = option->state.testFlag(State_MouseOver);
            return painter->fillRect(option->rect, isHovered ? option->palette.highlight() : QColor(22, 23, 25));
        }
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox && element != PE_PanelMenu && element != PE_FrameMenu)
            return;
        painter->save();
        painter->setPen(option->palette.placeholderText().color().darker(element == PE_IndicatorCheckBox ? 100 : 170));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

} // namespace

void applyTheme() {
    // Qt would share each large copy among threads, and so make painting wait for cores that the tracer holds.
    qputenv("QT_NO_GUI_THREADPOOL", "1");
    const QColor panel(43, 44, 48), field(30, 31, 34), text(224, 225, 228), dimText(138, 140, 146);
    QPalette palette(QColor(60, 62, 68), panel);
    palette.setColor(QPalette::Base, field);
    palette.setColor(QPalette::AlternateBase, panel);
    palette.setColor(QPalette::ToolTipBase, field);
    palette.setColor(QPalette::PlaceholderText, dimText);
    palette.setColor(QPalette::Highlight, QColor(62, 98, 152));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Accent, accentColor);
    palette.setColor(QPalette::Link, QColor(120, 170, 255));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, dimText.darker(120));
    }
    QApplication::setStyle(new DarkStyle);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    QApplication::setWindowIcon(iconNamed("raystage"));
}

QIcon iconNamed(const QString& name) {
    return QIcon(":/icons/" + name + ".svg");
}

QIcon iconOf(Kind kind) {
    return iconNamed(toQt(infoOf(kind).key));
}

void paintChequers(QPainter& painter, const QRectF& area) {
    constexpr int side = 10;
    QImage tile(2 * side, 2 * side, QImage::Format_RGB32);
    for (int y = 0; y < tile.height(); ++y)
        for (int x = 0; x < tile.width(); ++x)
            tile.setPixel(x, y, (x < side) == (y < side) ? qRgb(150, 150, 150) : qRgb(180, 180, 180));
    painter.fillRect(area, QBrush(tile));
}

} // namespace raystage
