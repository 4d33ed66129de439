#include "gui/output/variants_panel.h"

#include "gui/common/actions.h"
#include "gui/common/panel.h"
#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/output/claimed_keys.h"
#include "gui/output/rendering.h"
#include "gui/properties/fields.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace raystage {
namespace {

constexpr QSize swatchSize(36, 22);

Id idOf(const QListWidgetItem* item) {
    return static_cast<Id>(item->data(Qt::UserRole).toUInt());
}

QIcon swatchOf(const QList<QColor>& colors) {
    QPixmap swatch(2 * swatchSize);
    swatch.fill(canvasColor);
    QPainter painter(&swatch);
    iconOf(Kind::Variant).paint(&painter, swatch.rect().adjusted(4, 4, -4, -4));
    for (int band = 0; band < colors.size(); ++band)
        painter.fillRect(swatch.rect().translated(band * swatch.width() / int(colors.size()), 0), colors[band]);
    painter.end();
    return untintedIcon(swatch);
}

QPushButton* makeNarrowButton(const QString& name, const QString& text, const QString& tip,
                              const std::function<void()>& run) {
    QPushButton* button = makeButton(name, text, run);
    button->setToolTip(tip);
    button->setMinimumWidth(40);
    return button;
}

QLabel* makeParagraph(const QString& name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setMinimumWidth(100);
    return label;
}

} // namespace

VariantsPanel::VariantsPanel(Document& document, VariantKeeper& keeper, QWidget* above, QWidget* below)
    : document_(document), keeper_(keeper), list_(new QListWidget), hint_(makeParagraph("variantHint")) {
    setUpList();
    hint_->setForegroundRole(QPalette::PlaceholderText);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    for (QWidget* part : QWidgetList{above, makeAddRow(), list_, hint_, makeWarning(), makeButtons(), below})
        column->addWidget(part, part == list_ ? 1 : 0);
    connect(&document, &Document::sceneChanged, this, &VariantsPanel::refresh);
    connect(&keeper, &VariantKeeper::summaryChanged, this, &VariantsPanel::refresh);
}

QWidget* VariantsPanel::makeAddRow() {
    auto* name = new QLineEdit;
    name->setObjectName("variantName");
    name->setPlaceholderText(tr("Name this look"));
    const auto add = [this, name] {
        keeper_.add(name->text());
        name->clear();
    };
    connect(name, &QLineEdit::returnPressed, this, add);
    return inOneRow({name, makeNarrowButton("addVariant", tr("Add Variant"),
                                            tr("Capture the materials and the visibility as they are now"), add)});
}

QWidget* VariantsPanel::makeWarning() {
    auto* frame = new QFrame;
    frame->setFrameShape(QFrame::StyledPanel);
    QLabel* text = makeParagraph("variantWarning");
    QPalette colors = text->palette();
    colors.setColor(QPalette::WindowText, accentColor);
    text->setPalette(colors);
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(6, 6, 6, 6);
    column->addWidget(text);
    column->addWidget(inOneRow(
        {makeNarrowButton("keepVariants", tr("Keep Variants"),
                          tr("The variants stay as they were, and the objects get a changed copy"),
                          [this] { keeper_.separateChanges([] {}); }),
         makeNarrowButton("changeVariants", tr("Change All"), tr("Every variant that uses it takes the change"),
                          [this] { keeper_.acceptChanges(); })}));
    keepUpToDate(frame, keeper_, &VariantKeeper::summaryChanged, [=, this] {
        const QString& changes = keeper_.summary().changedMaterials;
        text->setText(changes + " " + tr("Add Variant or Update gives the change to that variant alone."));
        frame->setHidden(changes.isEmpty());
    });
    return frame;
}

QWidget* VariantsPanel::makeButtons() {
    QPushButton* update =
        makeNarrowButton("updateVariant", tr("Update"), tr("Capture the present look in this variant"),
                         [this] { keeper_.update(selected().front()); });
    QPushButton* revert = makeNarrowButton(
        "revertVariant", tr("Revert"), tr("Go back to the look of the current variant"), [this] { keeper_.revert(); });
    keepUpToDate(revert, keeper_, &VariantKeeper::summaryChanged,
                 [this, revert] { revert->setEnabled(keeper_.summary().hasLeftCurrent); });
    QPushButton* rename = makeNarrowButton("renameVariant", tr("Rename"), tr("Rename the variant (F2)"),
                                           [this] { list_->editItem(list_->selectedItems().front()); });
    QPushButton* remove = makeNarrowButton("deleteVariant", tr("Delete"), tr("Delete the selected variants (Del)"),
                                           [this] { keeper_.remove(selected()); });
    keepUpToDate(this, *list_, &QListWidget::itemSelectionChanged, [=, this] {
        update->setEnabled(selected().size() == 1);
        rename->setEnabled(selected().size() == 1);
        remove->setEnabled(!selected().empty());
    });
    claimKeys(*list_, {{Qt::Key_F2, [rename] { rename->click(); }},
                       {Qt::Key_Delete, [remove] { remove->click(); }},
                       {Qt::Key_X, [remove] { remove->click(); }}});
    return inOneRow({update, revert, rename, remove});
}

void VariantsPanel::setUpList() {
    list_->setObjectName("variants");
    list_->setAccessibleName(tr("Variants"));
    list_->setIconSize(swatchSize);
    list_->setSpacing(1);
    list_->setMinimumHeight(60);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setEditTriggers(QAbstractItemView::DoubleClicked);
    connect(list_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (selected() == std::vector{idOf(item)})
            keeper_.show(idOf(item));
    });
    connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        keeper_.rename(idOf(item), item->text());
        refresh();
    });
    connect(list_->itemDelegate(), &QAbstractItemDelegate::closeEditor, this, &VariantsPanel::refresh,
            Qt::QueuedConnection);
    const auto step = [this](int by) {
        if (QListWidgetItem* item = list_->item(list_->currentRow() + by)) {
            list_->setCurrentItem(item, QItemSelectionModel::ClearAndSelect);
            keeper_.show(idOf(item));
        }
    };
    claimKeys(*list_, {{Qt::Key_Up, [step] { step(-1); }}, {Qt::Key_Down, [step] { step(1); }}});
}

std::vector<Id> VariantsPanel::selected() const {
    std::vector<Id> ids;
    for (const QListWidgetItem* item : list_->selectedItems())
        ids.push_back(idOf(item));
    return ids;
}

void VariantsPanel::refresh() {
    if (!isVisible())
        return;
    const std::vector<const Entity*> variants = document_.scene().all(Kind::Variant);
    const VariantKeeper::Summary& summary = keeper_.summary();
    const bool isRenaming = std::ranges::any_of(list_->findChildren<QLineEdit*>(), &QWidget::isVisible);
    const bool hasMoved = std::exchange(marked_, keeper_.current()) != keeper_.current();
    {
        const QSignalBlocker quiet(list_);
        while (list_->count() > std::ssize(variants))
            delete list_->item(list_->count() - 1);
        while (list_->count() < std::ssize(variants))
            (new QListWidgetItem(list_))->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
        for (int row = 0; row < std::ssize(variants); ++row) {
            const Id id = variants[row]->id;
            QListWidgetItem* item = list_->item(row);
            if (idOf(item) != id)
                item->setSelected(false);
            item->setData(Qt::UserRole, uint(id));
            item->setText(displayName(*variants[row]));
            // Touching an item would wipe out what is being typed in it.
            const QList<QColor> colors = summary.swatches.contains(id) ? summary.swatches.at(id) : QList<QColor>();
            if (const QVariant drawn = QVariant::fromValue(colors);
                item->data(Qt::UserRole + 1) != drawn && !isRenaming) {
                item->setData(Qt::UserRole + 1, drawn);
                item->setIcon(swatchOf(colors));
            }
            if (id == marked_ && hasMoved)
                list_->setCurrentItem(item, QItemSelectionModel::ClearAndSelect);
        }
    }
    emit list_->itemSelectionChanged();
    showHint();
}

void VariantsPanel::showHint() {
    if (list_->count() == 0)
        hint_->setText(
            tr("A variant keeps a look: the materials, and what is hidden. Add one, change the look, and add "
               "the next."));
    else if (keeper_.summary().hasLeftCurrent && marked_ != Id::None)
        hint_->setText(tr("The look has changed since “%1”. Add it as a variant, or update that one.")
                           .arg(displayName(document_.scene().at(marked_)).left(60)));
    else
        hint_->setText(tr("Click a variant to see it."));
}

} // namespace raystage
