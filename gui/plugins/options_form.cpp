#include "gui/plugins/options_form.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/common/translations.h"
#include "gui/plugins/option_fields.h"
#include "gui/properties/field_guard.h"
#include "plugins/host/options.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace raystage {

QLabel* makeNote(const QString& objectName, const QString& text) {
    QLabel* note = makePlainLabel(objectName);
    note->setWordWrap(true);
    note->setText(text);
    if (text.isEmpty())
        note->hide();
    return note;
}

void setNote(QLabel& note, const QString& text) {
    note.setText(text);
    note.setVisible(!text.isEmpty());
}

OptionsForm::OptionsForm(Plugin plugin) : plugin_(std::move(plugin)), options_(defaultsOf(plugin_)) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, 20);
    for (std::size_t index = 0; index < options_.size(); ++index) {
        addRow(index);
        int column = 0;
        for (QWidget* widget : {rows_[index].label, rows_[index].field.widget, rows_[index].reset})
            grid->addWidget(widget, int(index), column++);
    }
    refresh();
}

OptionsForm::~OptionsForm() {
    // A field that loses the focus reports an edit, which needs the options.
    blockSignals(true);
    for (const Row& row : std::exchange(rows_, {}))
        delete row.field.widget;
}

void OptionsForm::addRow(std::size_t index) {
    const Option& option = plugin_.options[index];
    auto* label = new QLabel(schemaLabel(option.key));
    const Field field = makeOptionField(
        {option, [this, index] { return options_[index]; }, [this, index](const Value& value) { set(index, value); },
         [this] { endGesture(); }, [this, index] { set(index, gestureStart_.value_or(options_)[index]); }});
    guardField(field.widget);
    const QString tip = toQt(option.help) + "\n" + schemaLabel(describeValues(option)) + ".";
    for (QWidget* widget : QWidgetList{label, field.widget})
        widget->setToolTip(plainToolTip(tip.trimmed()));

    auto* reset = new QToolButton;
    reset->setObjectName("option." + toQt(option.key) + ".reset");
    reset->setIcon(iconNamed("reset"));
    reset->setToolTip(tr("Reset to default"));
    reset->setAutoRaise(true);
    reset->setFixedSize(20, 20);
    connect(reset, &QToolButton::clicked, this, [this, index] {
        endGesture();
        set(index, plugin_.options[index].defaultValue);
        endGesture();
    });
    rows_.push_back({label, field, reset});
}

void OptionsForm::showOptions(Options options) {
    options_ = std::move(options);
    refresh();
}

void OptionsForm::set(std::size_t index, const Value& value) {
    if (value == options_[index])
        return;
    if (!gestureStart_)
        gestureStart_ = options_;
    options_[index] = value;
    refresh();
    emit edited(index);
}

void OptionsForm::endGesture() {
    gestureStart_.reset();
    emit gestureEnded();
}

void OptionsForm::refresh() {
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Option& option = plugin_.options[index];
        const bool isShown = option.hasEffect(options_);
        rows_[index].field.refresh();
        rows_[index].label->setVisible(isShown);
        rows_[index].field.widget->setVisible(isShown);
        rows_[index].reset->setVisible(isShown && options_[index] != option.defaultValue);
    }
}

} // namespace raystage
