#include "gui/plugins/options_dialog.h"

#include "gui/common/plain_text.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace raystage {

OptionsDialog::OptionsDialog(QWidget* parent, const Plugin& plugin, const Options& options)
    : QDialog(parent), form_(new OptionsForm(plugin)), message_(makeNote("pluginMessage")) {
    constexpr int width = 340;
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(toQt(plugin.name));
    form_->showOptions(options);
    form_->setMinimumWidth(width);
    QLabel* help = makeNote("pluginHelp", toQt(plugin.help));
    help->setForegroundRole(QPalette::PlaceholderText);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    accept_ = buttons->button(QDialogButtonBox::Ok);
    accept_->setObjectName("acceptOptions");
    QPushButton* cancel = buttons->button(QDialogButtonBox::Cancel);
    cancel->setObjectName("rejectOptions");
    cancel->setAutoDefault(false); // Enter in a field must not cancel while OK is waiting
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    for (QWidget* widget : QWidgetList{help, form_, message_, buttons})
        layout->addWidget(widget);
    layout->setSizeConstraint(QLayout::SetFixedSize); // it follows the rows that come and go
}

void OptionsDialog::showState(const QString& message, bool canAccept) {
    setNote(*message_, message);
    accept_->setEnabled(canAccept);
}

} // namespace raystage
