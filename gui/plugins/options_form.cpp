#include "gui/plugins/options_form.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/common/translations.h"
#include "gui/properties/field_guard.h"
#include "plugins/host/options.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>
#include <glm/geometric.hpp>

#include <cmath>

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

class OptionsForm::OptionBinding : public FieldBinding {
public:
    OptionBinding(OptionsForm& form, std::size_t index)
        : FieldBinding(form.plugin_.options[index], "option." + toQt(form.plugin_.options[index].key)), form_(form),
          index_(index) {}

    std::vector<const Value*> values() const override { return {&present()}; }

    void change(const Changer& changer, Step step, Basis basis) override {
        form_.set(index_, changer(basis == Basis::Present ? present() : atStart()));
        if (step == Step::Separate)
            endGesture();
    }

    void endGesture() override { form_.endGesture(); }
    void cancelGesture() override { form_.set(index_, atStart()); }

    /// Metres for a step, to suit the option's own size.
    double lengthStep() const {
        double length = 0;
        std::visit(
            [&]<class T>(const T& value) {
                if constexpr (std::is_same_v<T, double> || std::is_same_v<T, glm::dvec2> ||
                              std::is_same_v<T, glm::dvec3>)
                    length = glm::length(value);
            },
            present());
        return length == 0 ? 0.1 : std::pow(10, std::round(std::log10(length / 20)));
    }

private:
    const Value& present() const { return form_.options_[index_]; }
    Value atStart() const { return form_.gestureStart_.value_or(form_.options_)[index_]; }

    OptionsForm& form_;
    std::size_t index_;
};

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
    const auto binding = std::make_shared<OptionBinding>(*this, index);
    const Field field = makePlainField(binding, [binding] { return binding->lengthStep(); });
    guardField(field.widget);
    const QString tip = toQt(option.help) + "\n" + schemaLabel(describeValues(option)) + ".";
    for (QWidget* widget : QWidgetList{label, field.widget})
        widget->setToolTip(plainToolTip(tip.trimmed()));

    auto* reset = new QToolButton;
    reset->setObjectName(binding->widgetName() + ".reset");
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
