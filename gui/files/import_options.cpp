#include "gui/files/import_options.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace raystage {

ImportOptionsForm::ImportOptionsForm()
    : units_(new QComboBox), upAxis_(new QComboBox), grounds_(new QCheckBox(tr("Stand it on the origin"))) {
    units_->setObjectName("importUnits");
    units_->addItem(tr("Automatic"), 0.0);
    for (const auto& [name, metres] : {std::pair(tr("Metres"), 1.0),
                                       {tr("Centimetres"), 0.01},
                                       {tr("Millimetres"), 0.001},
                                       {tr("Inches"), 0.0254},
                                       {tr("Feet"), 0.3048}})
        units_->addItem(name, metres);
    upAxis_->setObjectName("importUpAxis");
    upAxis_->addItems({tr("Automatic"), "Y", "Z"});
    grounds_->setObjectName("importGrounds");

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("Units of the file"), units_);
    form->addRow(tr("Up axis of the file"), upAxis_);
    form->addRow(tr("Ground"), grounds_);
}

void ImportOptionsForm::showOptions(const ModelRecord& options) {
    const double metres = options.metresPerUnit.value_or(0);
    if (units_->findData(metres) < 0)
        units_->addItem(QString("%1 m").arg(metres), metres);
    units_->setCurrentIndex(units_->findData(metres));
    upAxis_->setCurrentIndex(options.upAxis);
    grounds_->setChecked(options.isGrounded);
}

ModelRecord ImportOptionsForm::options() const {
    const double metres = units_->currentData().toDouble();
    return {.metresPerUnit = metres > 0 ? std::optional(metres) : std::nullopt,
            .upAxis = upAxis_->currentIndex(),
            .isGrounded = grounds_->isChecked()};
}

void askImportOptions(QWidget* parent, const std::function<void(const ModelRecord&)>& chosen) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Import Options"));
    auto* form = new ImportOptionsForm;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(QObject::tr("Import"), QDialogButtonBox::AcceptRole)->setObjectName("import");
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(form);
    layout->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, [form, chosen] { chosen(form->options()); });
    dialog->open();
}

} // namespace raystage
