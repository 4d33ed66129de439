#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/shell/file_flow.h"
#include "gui/shell/installers.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>
#include <QTreeWidget>

namespace raystage {
namespace {

QLabel* makeText(const QString& text, double scale, QPalette::ColorRole role = QPalette::WindowText) {
    auto* label = new QLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    label->setForegroundRole(role);
    return label;
}

/// The whole window takes files. This shows that it does.
class DropInvitation : public QWidget {
public:
    explicit DropInvitation(FileFlow& files) {
        setObjectName("dropTarget");
        auto* buttons = new QHBoxLayout;
        const auto addButton = [&](const QString& name, const QString& text, void (FileFlow::*command)()) {
            auto* button = new QPushButton(text);
            button->setObjectName(name);
            connect(button, &QPushButton::clicked, &files, command);
            buttons->addWidget(button);
        };
        buttons->addStretch();
        addButton("startImport", QObject::tr("Import a Model…"), &FileFlow::chooseAndImport);
        addButton("startOpen", QObject::tr("Open a Scene…"), &FileFlow::chooseAndOpen);
        addButton("startEmpty", QObject::tr("Empty Scene"), &FileFlow::startNewScene);
        buttons->addStretch();
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(16, 24, 16, 24);
        layout->addWidget(makeText(QObject::tr("Drop a model here"), 1.7), 0, Qt::AlignCenter);
        layout->addWidget(
            makeText(QObject::tr("It is grounded, framed and lit for you."), 1, QPalette::PlaceholderText), 0,
            Qt::AlignCenter);
        layout->addSpacing(8);
        layout->addLayout(buttons);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(accentColor, 1.5, Qt::DashLine));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 10, 10);
    }
};

QWidget* makeExample(FileFlow& files, const QString& example, const QString& title) {
    auto* button = new QToolButton;
    button->setObjectName("example." + example);
    button->setText(title);
    button->setIcon(QIcon(":/examples/" + example + ".png"));
    button->setIconSize({144, 90});
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setAutoRaise(true);
    QObject::connect(button, &QToolButton::clicked, &files, [&files, example] { files.openExample(example); });
    return button;
}

QLayout* makeExamples(FileFlow& files) {
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(makeExample(files, "packshot", QObject::tr("Packshot")));
    row->addWidget(makeExample(files, "brdfs", QObject::tr("Ten materials")));
    row->addWidget(makeExample(files, "cornell", QObject::tr("Cornell box")));
    row->addWidget(makeExample(files, "mirrors", QObject::tr("Whitted mirrors")));
    row->addStretch();
    return row;
}

class StartPage : public QScrollArea {
public:
    explicit StartPage(FileFlow& files) : files_(files) {
        setObjectName("startPage");
        setFrameShape(NoFrame);
        setWidgetResizable(true);
        setFocusPolicy(Qt::NoFocus);
    }

protected:
    void showEvent(QShowEvent*) override {
        if (!widget())
            build();
        listRecentFiles();
    }

private:
    void build() {
        recent_ = new QTreeWidget;
        recent_->setObjectName("recentFiles");
        recent_->setColumnCount(2);
        recent_->setHeaderHidden(true);
        recent_->setRootIsDecorated(false);
        recent_->setFrameShape(NoFrame);
        recent_->setTextElideMode(Qt::ElideMiddle);
        recent_->setColumnWidth(0, 240);
        recent_->viewport()->setCursor(Qt::PointingHandCursor);
        recent_->viewport()->setAutoFillBackground(false);
        connect(recent_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* row) {
            files_.open(std::filesystem::path(listed_[recent_->indexOfTopLevelItem(row)]));
        });
        connect(&files_.recent(), &RecentFiles::changed, this, &StartPage::listRecentFiles);
        recentTitle_ = makeText(QObject::tr("Recent files"), 1.2);

        auto* column = new QVBoxLayout;
        column->setSpacing(8);
        column->addWidget(new DropInvitation(files_));
        column->addSpacing(8);
        column->addWidget(makeText(QObject::tr("Examples"), 1.2));
        column->addLayout(makeExamples(files_));
        column->addSpacing(8);
        column->addWidget(recentTitle_);
        column->addWidget(recent_);
        auto* page = new QGridLayout(new QWidget);
        page->setContentsMargins(16, 16, 16, 8);
        page->addLayout(column, 1, 1);
        for (const int side : {0, 2}) {
            page->setColumnStretch(side, 1);
            page->setRowStretch(side, 1 + side);
        }
        setWidget(page->parentWidget());
    }

    void listRecentFiles() {
        listed_ = RecentFiles::list();
        recent_->clear();
        for (const std::filesystem::path& file : listed_) {
            auto* row =
                new QTreeWidgetItem(recent_, {toQt(file.filename().string()), toQt(file.parent_path().string())});
            row->setIcon(0, iconNamed(isSceneFile(file) ? "stage" : "mesh"));
            row->setForeground(1, palette().placeholderText());
            row->setToolTip(1, plainToolTip(toQt(file.string())));
        }
        recent_->setFixedHeight(listed_.empty() ? 0 : recent_->sizeHintForRow(0) * int(listed_.size()) + 2);
        recentTitle_->setVisible(!listed_.empty());
    }

    FileFlow& files_;
    Paths listed_;
    QLabel* recentTitle_ = nullptr;
    QTreeWidget* recent_ = nullptr;
};

} // namespace

void installStartPage(const Workbench& bench) {
    QDockWidget* dock = bench.addDock("startDock", QObject::tr("Start"), new StartPage(bench.files));
    QObject::connect(&bench.document, &Document::sceneChanged, dock, [bench, dock] {
        if (dock->isHidden())
            return;
        dock->hide();
        bringForward(bench.dock("viewportDock"));
    });
}

} // namespace raystage
